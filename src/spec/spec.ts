import * as z from "zod";
import { LANGUAGES } from "../wording/languages.ts";
import { MAX_ANSWER_LENGTH, QUESTIONS } from "./answers.ts";
import { constantSchema, guardSchema, opSchema } from "./guard.ts";
import { toolSchema } from "./tool.ts";

export const TRIGGER_KINDS = ["schedule", "event", "conversation", "manual"] as const;
export const OUTCOMES = ["stop", "finish", "handover", "ask", "retry", "skip", "continue"] as const;
const FACT_TYPES = ["text", "number", "boolean", "enum"] as const;
export const DEFAULT_AT_MOST = 50;
/** The approver, or the person asked, who is whoever the agent is talking to. */
export const REQUESTER = "requester";

const text = z.string().min(1);
const said = z.array(text).optional();

const triggerSchema = z.strictObject({
  kind: z.enum(TRIGGER_KINDS),
  cron: text.optional(),
  timezone: text.optional(),
  text: text.optional(),
  said,
});

const readSchema = z.strictObject({ text, tool: text.optional(), said });

const exceptionSchema = z.strictObject({
  when: text,
  then: z.enum(OUTCOMES),
  to: text.optional(),
  text: text.optional(),
  reaches: z.array(text).optional(),
  said,
});

const factSchema = z.strictObject({
  key: text,
  type: z.enum(FACT_TYPES),
  values: z.array(text).optional(),
  /** For a yes-or-no fact, the statement that it stands for. */
  text: text.optional(),
});
const factConditionSchema = z.strictObject({
  fact: text,
  op: opSchema,
  value: constantSchema,
  not: z.boolean().optional(),
});

const stepSchema = z.strictObject({
  id: text,
  text,
  reaches: z.array(text).default([]),
  by: text.optional(),
  finds: z.array(factSchema).optional(),
  onlyIf: z.array(factConditionSchema).optional(),
  endsWhen: text.optional(),
  said,
  exceptions: z.array(exceptionSchema).optional(),
});

const repeatSchema = z.strictObject({
  each: text,
  from: text,
  through: text,
  atMost: z.int().positive().default(DEFAULT_AT_MOST),
  said,
});

const neverRuleSchema = z.strictObject({ text, guard: guardSchema.optional(), said });
const approvalSchema = z.strictObject({ text, approver: text.optional(), guard: guardSchema.optional(), said });
const closingSchema = z.strictObject({ text, said });

/** The shape alone. `parseSpec` also checks that its parts refer to one another rightly. */
export const specSchema = z.strictObject({
  format: z.literal(1),
  name: text.max(200),
  language: z.enum(LANGUAGES).default("en"),
  trigger: triggerSchema.default({ kind: "manual" }),
  reads: z.array(readSchema).default([]),
  steps: z.array(stepSchema).default([]),
  repeat: repeatSchema.optional(),
  exceptions: z.array(exceptionSchema).default([]),
  approvals: z.array(approvalSchema).default([]),
  closing: closingSchema.optional(),
  never: z.array(neverRuleSchema).default([]),
  tools: z.array(toolSchema).default([]),
  answers: z.partialRecord(z.enum(QUESTIONS), z.string().max(MAX_ANSWER_LENGTH)).optional(),
});

export type Spec = z.infer<typeof specSchema>;
export type Trigger = z.infer<typeof triggerSchema>;
export type Read = z.infer<typeof readSchema>;
export type Outcome = (typeof OUTCOMES)[number];
export type Exception = z.infer<typeof exceptionSchema>;
export type Fact = z.infer<typeof factSchema>;
export type FactCondition = z.infer<typeof factConditionSchema>;
export type Step = z.infer<typeof stepSchema>;
export type Repeat = z.infer<typeof repeatSchema>;
export type Closing = z.infer<typeof closingSchema>;
/** An approval or a never-rule; only an approval has an approver. With no guard it is an instruction. */
export type Rule = z.infer<typeof approvalSchema>;

/** What the answers become, whether a model or the form turned them into fields. */
export type Job = Pick<Spec, "reads" | "steps" | "repeat" | "exceptions" | "approvals" | "closing" | "never"> & {
  trigger?: Trigger;
};

export function emptyJob(): Job {
  return { reads: [], steps: [], exceptions: [], approvals: [], never: [] };
}
