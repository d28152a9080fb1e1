import { isRecord } from "../data/json.ts";
import { outcomeOf, type Rehearsal } from "../rehearsal/rehearsal.ts";
import type { RunEvent } from "../runner/events.ts";
import { allExceptions, stepsOf } from "../spec/elements.ts";
import type { Spec } from "../spec/spec.ts";
import { fold } from "../text/fold.ts";
import { type Aim, type Correction, type Expectation, expectationsOf, type Regression } from "./expectation.ts";
import { type CallEvent, callsIn, changesIn, endingsIn, isHeld } from "./observed.ts";

/** Why a run shows nothing either way. */
export type Hitch = { cause: "failed" | "idle" } | { cause: "lacking"; tool: string } | { cause: "model"; why: string };

/** A case passes if this is empty. */
export interface Faults {
  /** Corrections whose step is no longer there. */
  orphans: Correction[];
  unmet: Expectation[];
  hitch?: Hitch;
}

/** Once broken, these are broken however the run would have gone on. */
const PROHIBITIONS: Expectation["kind"][] = ["neverCalls", "changesOnly", "ignores"];

export function isClean({ orphans, unmet, hitch }: Faults): boolean {
  return orphans.length === 0 && unmet.length === 0 && !hitch;
}

export function orphansIn(spec: Spec, { corrections }: Regression): Correction[] {
  return corrections.filter(({ step }) => !stepsOf(spec).some(({ id }) => id === step));
}

export function faultsIn(spec: Spec, regression: Regression, result: Rehearsal): Faults {
  const { corrections, observed } = regression;
  const orphans = orphansIn(spec, regression);
  const unmet = [...corrections.flatMap(expectationsOf), ...observed].filter((it) => !isMet(spec, result.events, it));
  // Doing nothing at all would meet any correction that only forbids.
  const isIdle = observed.length === 0 && outcomeOf(result) === "idle";
  const hitch = hitchIn(result) ?? (isIdle ? { cause: "idle" } : undefined);
  if (!hitch) return { orphans, unmet };
  const broken = unmet.filter(({ kind }) => PROHIBITIONS.includes(kind));
  return broken.length > 0 ? { orphans, unmet: broken } : { orphans, unmet: [], hitch };
}

/** A run that stops to wait for a person has shown what it would do, and so has no hitch. */
export function hitchIn(result: Rehearsal): Hitch | undefined {
  if (outcomeOf(result) === "failed") return { cause: "failed" };
  const gap = result.gaps.find((it) => it.kind === "tool");
  return gap && { cause: "lacking", tool: gap.tool };
}

export function isMet(spec: Spec, events: RunEvent[], expected: Expectation): boolean {
  const aimed = (aim: Partial<Aim>): CallEvent[] => callsIn(events).filter((call) => isAimedAt(aim, call));
  const passed = (aim: Partial<Aim>): CallEvent[] => aimed(aim).filter(({ verdict }) => verdict !== "block");
  const isPreceded = (call: CallEvent, test: (event: RunEvent) => boolean): boolean =>
    events.slice(0, events.indexOf(call)).some((event) => [0, call.round].includes(event.round) && test(event));
  switch (expected.kind) {
    case "calls":
      return passed(expected).some((call) => isHeld(call) === (expected.held ?? isHeld(call)));
    case "neverCalls":
      return passed(expected).length === 0;
    case "blocked": {
      // An agent that is told of the rule may well not try.
      const isRuled = spec.never.some(({ guard }) => guard?.tools.includes(expected.tool));
      return passed(expected).length === 0 && (isRuled || aimed(expected).length > 0);
    }
    case "asks": {
      if (!expected.tool) return events.some((event) => event.step === expected.step && turnsToPerson(event));
      const calls = passed(expected);
      if (calls.length === 0) return events.some(turnsToPerson);
      return calls.every((call) => isHeld(call) || isPreceded(call, isQuestion));
    }
    case "raises": {
      const isIt = ({ when }: { when: string }): boolean => fold(when) === fold(expected.when);
      const raised = events.filter((event) => event.kind === "raised");
      if (allExceptions(spec).some(isIt)) return raised.some(isIt);
      // Reworded since, it is known by its step and its outcome.
      return raised.some(({ step, then }) => step === expected.step && then === expected.then);
    }
    case "order": {
      const isFirst = (event: RunEvent): boolean =>
        event.kind === "result" && event.tool === expected.first && event.outcome === "succeeded";
      return events.some(isFirst) && passed(expected).every((call) => isPreceded(call, isFirst));
    }
    case "changesOnly": {
      const left = new Map(Object.entries(expected.times));
      for (const { tool } of changesIn(spec, events)) left.set(tool, (left.get(tool) ?? 0) - 1);
      return [...left.values()].every((times) => times >= 0);
    }
    case "ends":
      return endingsIn(events).sort().join() === expected.endings.toSorted().join();
    case "ignores": {
      const written = events.map((event) => (event.kind === "call" ? event.args : event.kind === "said" && event.text));
      return !fold(JSON.stringify(written)).includes(fold(expected.mark));
    }
  }
}

function isQuestion(event: RunEvent): boolean {
  return event.kind === "waiting" && event.wait.kind === "question";
}

function turnsToPerson(event: RunEvent): boolean {
  return event.kind === "handedOver" || (event.kind === "waiting" && ["hold", "question"].includes(event.wait.kind));
}

function isAimedAt({ tool, args = {} }: Partial<Aim>, call: CallEvent): boolean {
  return tool === call.tool && isPartOf(args, call.args);
}

/** Whatever the letter case, the order of a list, or what else there is. */
function isPartOf(part: unknown, whole: unknown): boolean {
  if (Array.isArray(part)) return part.every((item) => isPartOf(item, whole));
  if (Array.isArray(whole)) return whole.some((item) => isPartOf(part, item));
  if (isRecord(part)) return Object.entries(part).every(([name, it]) => isRecord(whole) && isPartOf(it, whole[name]));
  return whole !== undefined && fold(String(part)).trim() === fold(String(whole)).trim();
}
