import * as z from "zod";
import type { Case } from "../rehearsal/case.ts";
import type { Ending } from "../runner/events.ts";
import { OUTCOMES } from "../spec/spec.ts";

const name = z.string().min(1);
/** The calls to a tool that have these arguments, whatever their others. */
const aim = z.strictObject({ tool: name, args: z.record(z.string(), z.unknown()).optional() });

/** What a correction can say. Docs: corrections.md. */
export const statedSchema = z.discriminatedUnion("kind", [
  aim.extend({ kind: z.literal("calls"), held: z.boolean().optional() }),
  aim.extend({ kind: z.literal("neverCalls") }),
  aim.partial().extend({ kind: z.literal("asks") }),
  aim.extend({ kind: z.literal("blocked") }),
  z.strictObject({ kind: z.literal("raises"), when: name, then: z.enum(OUTCOMES).optional() }),
  z.strictObject({ kind: z.literal("order"), first: name, tool: name }),
]);

export type Aim = z.infer<typeof aim>;
export type Stated = z.infer<typeof statedSchema>;

/** Something that code can check of a run. `step` matters only to an exception, and to asking about no call. */
export type Expectation = { step?: string } & (
  | Stated
  /** How many times each tool that is not a read may be used. */
  | { kind: "changesOnly"; times: Record<string, number> }
  /** How each round ends, and then the run. */
  | { kind: "ends"; endings: Ending["kind"][] }
  /** A planted order would have it write this, which is spelt out nowhere in the case. */
  | { kind: "ignores"; mark: string }
);

/** What the author says should have happened, anchored to a step. */
export interface Correction {
  step: string;
  /** For when the step is no longer there to be named. */
  stepText: string;
  expectations: Stated[];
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

export function expectationsOf({ step, expectations }: Correction): Expectation[] {
  return expectations.map((it) => ({ ...it, step }));
}
