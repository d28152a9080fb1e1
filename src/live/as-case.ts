import type { Args } from "../gate/call.ts";
import type { Case, Recorded } from "../rehearsal/case.ts";
import type { RunEvent } from "../runner/events.ts";
import type { RunState } from "../runner/state.ts";
import { readRun } from "../store/run-journal.ts";
import { latestRuns } from "../store/runs.ts";

/** An agent's latest runs that have ended and whose content is still kept, newest first, each named by its id. */
export function* pastRunsAsCases(agent: string): Generator<Case> {
  for (const run of latestRuns(agent)) {
    const state = run.status === "ended" ? readRun(run) : undefined;
    if (state) yield runAsCase(run.id, state);
  }
}

/** What came in, with what the tools and the people really answered. */
export function runAsCase(name: string, { input, events, calls }: RunState): Case {
  const argsOf = (call: number): Args => calls[call]?.args as Args;
  const each = <T>(pick: (event: RunEvent) => T | false): T[] => events.map(pick).filter((it): it is T => it !== false);
  const results = each((event): Recorded | false => {
    if (event.kind !== "result") return false;
    const call = { tool: event.tool, args: argsOf(event.call) };
    // Nobody knows what an unanswered write would have given, so the case lacks it.
    if (event.outcome === "failed") return { ...call, error: event.detail };
    return event.outcome === "succeeded" && { ...call, result: event.value };
  });
  const messages = each((event) => event.kind === "answered" && event.need === "message" && event.text);
  const answers = each((event) => {
    const isAnswer = event.kind === "answered" && event.need !== "message";
    return isAnswer && event.text !== null && { step: event.step, text: event.text };
  });
  const decisions = each((event) => {
    if (event.kind !== "decided") return false;
    return { tool: event.tool, args: argsOf(event.call), approved: event.approved, reason: event.reason };
  });
  return { name, input, messages, results, answers, decisions };
}
