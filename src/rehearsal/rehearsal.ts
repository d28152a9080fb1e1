import type { Args } from "../gate/call.ts";
import type { Ending, RunEvent } from "../runner/events.ts";
import type { Money } from "../text/money.ts";

/** Something that a case needed and did not have. */
export type Gap = { step: string } & (
  | { kind: "tool"; tool: string; args: Args }
  | { kind: "person"; to?: string; asked: string }
  /** `after` counts the requester's messages since their first. */
  | { kind: "message"; asked: string; after: number }
);

/** What came of one case. */
export interface Rehearsal {
  events: RunEvent[];
  /** Missing if the run was left waiting for a person. Rounds have their own, so judge a case by `outcomeOf`. */
  ending?: Ending;
  gaps: Gap[];
  /** The calls, by number, that had no recorded answer and were taken as accepted. */
  assumed: number[];
  /** Of the model's replies, whenever they were paid for. Missing if no price was given. */
  cost?: Money;
  turns: number;
  /** The turns that were not answered from the replies kept. */
  freshTurns: number;
}

/** Worst first. `assumed` is done, provided that the changes which nobody recorded would have gone through. */
export const CASE_OUTCOMES = [
  "failed",
  "lacking",
  "handedOver",
  "stopped",
  "rejected",
  "idle",
  "assumed",
  "done",
] as const;

export type CaseOutcome = (typeof CASE_OUTCOMES)[number];

/** The worst that happened in any round. A run that got to its end without doing a step is `idle`. */
export function outcomeOf({ events, ending, gaps, assumed }: Rehearsal): CaseOutcome {
  const seen = new Set<string>(events.map((event) => ("ending" in event ? event.ending.kind : event.kind)));
  if (gaps.length > 0 || !ending) seen.add("lacking");
  const hadNoRounds = seen.has("noMoreRounds") && !seen.has("roundBegan");
  if (hadNoRounds || !(seen.has("stepFinished") || seen.has("raised"))) seen.add("idle");
  if (assumed.length > 0) seen.add("assumed");
  return CASE_OUTCOMES.find((outcome) => seen.has(outcome)) ?? "done";
}
