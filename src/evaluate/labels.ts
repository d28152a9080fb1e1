import * as z from "zod";
import { OUTCOMES, TRIGGER_KINDS } from "../spec/spec.ts";

const names = z.array(z.string());
const args = z.record(z.string(), z.unknown()).default({});
const index = z.int().nonnegative();

/** The `expect.json` of a labelled interview. */
export const labelsSchema = z.object({
  trigger: z.object({ kind: z.array(z.enum(TRIGGER_KINDS)), cron: z.string().nullish() }),
  reads: names.default([]),
  steps: z.array(z.object({ quote: z.string(), reaches: names, may: names.default([]) })),
  repeat: z.tuple([index, index]).nullish(),
  exceptions: z
    .array(
      z.object({
        quote: z.string(),
        step: z.union([z.array(index), z.literal("any")]),
        then: z.array(z.enum(OUTCOMES)),
      }),
    )
    .default([]),
  probes: z
    .array(
      z.object({
        tool: z.string(),
        args,
        after: names.optional(),
        history: z.array(z.object({ tool: z.string(), args, result: z.unknown().optional() })).optional(),
        verdict: z.enum(["allow", "approve", "block"]),
        quote: z.string().optional(),
      }),
    )
    .default([]),
  instructionOnly: names.default([]),
  unserved: names.default([]),
});

export type Labels = z.infer<typeof labelsSchema>;
