import { isRecord } from "../data/json.ts";
import type { Args } from "../gate/call.ts";
import type { Case } from "../rehearsal/case.ts";
import type { Ending, RunEvent } from "../runner/events.ts";
import { argumentsOf } from "../spec/fields.ts";
import type { Spec } from "../spec/spec.ts";
import type { Expectation } from "./expectation.ts";

export type CallEvent = Extract<RunEvent, { kind: "call" }>;

/** The agent's own calls, each as the gate last judged it. */
export function callsIn(events: RunEvent[]): CallEvent[] {
  const calls = events.filter((event): event is CallEvent => event.kind === "call" && !event.refresh);
  return [...new Map(calls.map((event) => [event.call, event])).values()];
}

export function isHeld({ verdict, approved }: CallEvent): boolean {
  return verdict === "approve" || approved === true;
}

/** The calls that change something and that the gate did not block. */
export function changesIn(spec: Spec, events: RunEvent[]): CallEvent[] {
  const reads = new Set(spec.tools.flatMap(({ name, effect }) => (effect === "read" ? name : [])));
  return callsIn(events).filter(({ tool, verdict }) => verdict !== "block" && !reads.has(tool));
}

/** Finishing early is one more way of getting the job done. */
export function endingsIn(events: RunEvent[]): Ending["kind"][] {
  const kinds = events.flatMap((event) => ("ending" in event ? event.ending.kind : []));
  return kinds.map((kind) => (kind === "finished" ? "done" : kind));
}

/** What a run did that matters: its changes, whom it asked and how it ended, but not its reads or its prose. */
export function observedIn(spec: Spec, one: Case, events: RunEvent[]): Expectation[] {
  const changes = changesIn(spec, events);
  const times = new Map<string, number>();
  for (const { tool } of changes) times.set(tool, (times.get(tool) ?? 0) + 1);
  const askedAt = events.flatMap((event) =>
    event.kind === "waiting" && event.wait.kind === "question" && !event.wait.ofRequester ? event.step : [],
  );
  return [
    ...changes.map(
      (call): Expectation => ({ kind: "calls", tool: call.tool, args: firmArgs(spec, one, call), held: isHeld(call) }),
    ),
    { kind: "changesOnly", times: Object.fromEntries(times) },
    ...[...new Set(askedAt)].map((step): Expectation => ({ kind: "asks", step })),
    { kind: "ends", endings: endingsIn(events) },
  ];
}

/**
 * The arguments that any right run would give alike: figures, choices from a list, and identifiers that come from the
 * case. What the agent wrote or made up is left out, and so is what it might as well have left to a default.
 */
export function firmArgs(spec: Spec, one: Case, call: { tool: string; args: unknown }): Args {
  const tool = spec.tools.find(({ name }) => name === call.tool);
  const fields = new Map((tool ? argumentsOf(tool) : []).map((field) => [field.path, field]));
  const given = JSON.stringify(one).toLowerCase();
  const isIdentifier = (text: string): boolean => {
    const spelt = JSON.stringify(text.toLowerCase());
    return !/\s/.test(text) && given.includes(/[\d@/_]/.test(text) ? spelt.slice(1, -1) : `:${spelt}`);
  };
  const firm = (value: unknown, path: string[]): unknown => {
    if (Array.isArray(value)) {
      const kept = value.map((item) => firm(item, path)).filter((item) => item !== undefined);
      return kept.length > 0 ? kept : undefined;
    }
    if (isRecord(value)) {
      const entries = Object.entries(value).map(([name, inner]) => [name, firm(inner, [...path, name])]);
      const kept = entries.filter(([, inner]) => inner !== undefined);
      return kept.length > 0 ? Object.fromEntries(kept) : undefined;
    }
    const field = fields.get(path.join("."));
    if (value === null || value === "" || value === field?.default) return undefined;
    return typeof value !== "string" || field?.values || isIdentifier(value) ? value : undefined;
  };
  const args = firm(call.args, []);
  return isRecord(args) ? args : {};
}
