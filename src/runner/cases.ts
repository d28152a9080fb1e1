import { type Args, mayHaveActed, type PastCall } from "../gate/call.ts";
import { NOTHING, plus, type Tallies, totalAmong } from "../gate/tallies.ts";
import type { Course } from "./course.ts";
import type { CallRecord } from "./state.ts";

export type MadeCall = CallRecord & PastCall & { args: Args };

/** The calls that were sent and did not fail, with their results, in the order in which they took effect. */
export function madeCalls({ state }: Course): MadeCall[] {
  return state.calls
    .filter(({ tool, outcome }) => mayHaveActed({ tool, outcome }))
    .map((call) => {
      const event = state.events[call.at];
      return { ...call, args: call.args as Args, result: event && "value" in event ? event.value : undefined };
    })
    .sort((a, b) => a.at - b.at);
}

/** A round's case is its own calls and those before the repeat. The steps after the repeat follow from every round. */
export function inCase(round: number): (call: { round: number }) => boolean {
  return (call) => round === 0 || call.round === 0 || call.round === round;
}

/** Totals over this run's calls alone, each judged by what its own case had looked up. */
export function runTallies(course: Course): Tallies {
  return (query) => {
    const calls = madeCalls(course);
    const totals = course.state.rounds.map(({ number }) => {
      const counted = calls.filter((call) => call.round === number || !query.tools.includes(call.tool));
      return totalAmong(course.gate, counted.filter(inCase(number)), query);
    });
    return totals.reduce(plus, NOTHING);
  };
}
