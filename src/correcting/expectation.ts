import type { Args } from "../gate/call.ts";
import type { Case } from "../rehearsal/case.ts";
import type { Ending } from "../runner/events.ts";
import type { Outcome } from "../spec/spec.ts";

/** The calls to a tool that have these arguments, whatever their others. */
export interface Aim {
  tool: string;
  args?: Args;
}

/** Something that code can check of a run. */
export type Expectation =
  /** With `held`, it also matters whether a person had to agree first. */
  | ({ kind: "calls"; held?: boolean } & Aim)
  | ({ kind: "neverCalls" } & Aim)
  /** Before any such call or, with no `tool`, at the step. */
  | ({ kind: "asks"; step: string } & Partial<Aim>)
  | ({ kind: "blocked" } & Aim)
  | { kind: "raises"; step: string; when: string; then: Outcome }
  | { kind: "order"; first: string; tool: string }
  /** How many times each tool that is not a read may be used. */
  | { kind: "changesOnly"; times: Record<string, number> }
  /** How each round ends, and then the run. */
  | { kind: "ends"; endings: Ending["kind"][] };

/** What the author says should have happened, anchored to a step. */
export interface Correction {
  step: string;
  /** For when the step is no longer there to be named. */
  stepText: string;
  expectation: Expectation;
  /** Their own, if they gave any. */
  words?: string;
}

/** A case in the battery. It holds customer data, so it lives in the content store. */
export interface Regression {
  case: Case;
  corrections: Correction[];
  /** What happened when the author said that it was right. */
  observed: Expectation[];
}
