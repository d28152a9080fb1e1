import type { Case } from "../rehearsal/case.ts";
import type { RunEvent } from "../runner/events.ts";
import { stepsOf } from "../spec/elements.ts";
import type { Spec } from "../spec/spec.ts";
import { saveRegression } from "../store/battery.ts";
import type { Place } from "../store/content.ts";
import type { Correction } from "./expectation.ts";
import { callsIn, firmArgs, observedIn } from "./observed.ts";

export interface CapturedRun {
  /** The run's own, so that the case is erased with it. */
  place: Place;
  /** The version that it ran. */
  spec: Spec;
  case: Case;
  events: RunEvent[];
}

/**
 * Puts a live run in the battery, in place of what it had for that run. Each call that a person rejected becomes a
 * correction, with their reason: the agent must not propose it. With none, an ended run is kept as right.
 */
export function keepRunAsRegression({ place, spec, case: one, events }: CapturedRun): void {
  const calls = new Map(callsIn(events).map((call) => [call.call, call]));
  const corrections = events.flatMap((event): Correction[] => {
    const call = event.kind === "decided" && !event.approved && event.from === "staff" && calls.get(event.call);
    if (!call) return [];
    const { step, tool } = call;
    const stepText = stepsOf(spec).find(({ id }) => id === step)?.text ?? step;
    const expectation = { kind: "neverCalls" as const, tool, args: firmArgs(spec, one, call) };
    return [{ step, stepText, expectations: [expectation], words: event.reason }];
  });
  // The battery rehearses an Autonomous agent, which is not held merely for making a change.
  const observed = observedIn(spec, one, events).map((it) => (it.kind === "calls" ? { ...it, held: undefined } : it));
  saveRegression(place, { case: one, corrections, observed: corrections.length > 0 ? [] : observed });
}
