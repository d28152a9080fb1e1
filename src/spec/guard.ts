import * as z from "zod";

export const NUMBER_OPS = [">", ">=", "<", "<="] as const;
const LIST_OPS = ["in", "contains", "startsWith", "endsWith"] as const;
export const OPS = ["=", "!=", ...NUMBER_OPS, ...LIST_OPS] as const;
export const WINDOWS = ["case", "run", "day", "week", "month", "ever"] as const;

const name = z.string().min(1);
const names = z.array(name).min(1);
const same = z.union([name, names]);
const scalar = z.union([z.string(), z.number(), z.boolean()]);

export const opSchema = z.enum(OPS);
export const constantSchema = z.union([scalar, z.array(scalar).min(1)]);

/** What the author's figure was multiplied by to reach the tool's unit: 100 from pounds to pence. Only read back. */
const scale = z.number().positive();

const resultRefSchema = z.strictObject({ result: names, same: same.optional(), field: name.optional() });

const conditionSchema = z
  .strictObject({
    arg: name.optional(),
    result: names.optional(),
    same: same.optional(),
    field: name.optional(),
    op: opSchema,
    value: z.union([constantSchema, resultRefSchema]),
    scale: scale.optional(),
    not: z.boolean().optional(),
    ifGiven: z.boolean().optional(),
  })
  .refine((it) => (it.arg === undefined) !== (it.result === undefined), "a condition needs either `arg` or `result`")
  .refine((it) => it.result || !(it.same || it.field), "`same` and `field` go with `result`, not with `arg`")
  .refine(
    (it) => !Array.isArray(it.value) || isListOp(it.op),
    "only `in`, `contains`, `startsWith` and `endsWith` take a list of values",
  );

const tallySchema = z
  .strictObject({
    sum: name.optional(),
    over: z.number().optional(),
    atLeast: z.number().optional(),
    scale: scale.optional(),
    same: same.optional(),
    within: z.enum(WINDOWS),
  })
  .refine((it) => (it.over === undefined) !== (it.atLeast === undefined), "a tally needs either `over` or `atLeast`");

export const guardSchema = z.strictObject({
  tools: names,
  where: z.array(conditionSchema).optional(),
  before: z.strictObject({ any: names, same: same.optional() }).optional(),
  tally: tallySchema.optional(),
});

export type Op = (typeof OPS)[number];
export type Window = (typeof WINDOWS)[number];
export type Scalar = z.infer<typeof scalar>;
export type Constant = z.infer<typeof constantSchema>;
export type Same = z.infer<typeof same>;
export type ResultRef = z.infer<typeof resultRefSchema>;
export type Condition = z.infer<typeof conditionSchema>;
export type Tally = z.infer<typeof tallySchema>;
export type Guard = z.infer<typeof guardSchema>;

export function isListOp(op: Op): boolean {
  return (LIST_OPS as readonly Op[]).includes(op);
}

export function isResultRef(value: Constant | ResultRef): value is ResultRef {
  return typeof value === "object" && !Array.isArray(value);
}

export function sameArgs(narrowing: Same | undefined): string[] {
  return typeof narrowing === "string" ? [narrowing] : (narrowing ?? []);
}

/** The earlier result that a condition is about, if it is not about an argument. */
export function subjectRef({ result, same, field }: Condition): ResultRef | undefined {
  return result && { result, same, field };
}

export function resultRefs(guard: Guard): ResultRef[] {
  return (guard.where ?? []).flatMap((condition) =>
    [subjectRef(condition), isResultRef(condition.value) ? condition.value : undefined].filter((ref) => !!ref),
  );
}

/** What must have been called for the guard to let a call through: one tool from each list. */
export function prerequisites(guard: Guard): string[][] {
  return [...(guard.before ? [guard.before.any] : []), ...resultRefs(guard).map((ref) => ref.result)];
}

/** True for a guard that matches every call to its tools. */
export function isOutright(guard: Guard): boolean {
  return !guard.where?.length && !guard.before && !guard.tally;
}
