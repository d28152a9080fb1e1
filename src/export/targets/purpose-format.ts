import * as z from "zod";
import { snakeName } from "../contracts.ts";
import { areDistinct } from "../files.ts";

export const MAX_OVERVIEW_WORDS = 199;

const text = z.string().min(1);

const criterionFormat = z
  .strictObject({
    label: text,
    key: snakeName,
    type: z.enum(["text", "enum", "number", "boolean"]),
    description: text.optional(),
    enum_values: z.array(text).min(1).optional(),
    required: z.boolean(),
  })
  .refine((it) => it.type !== "enum" || it.enum_values, "an enum needs its values");

const transitionFormat = z.strictObject({
  target: snakeName,
  label: text.optional(),
  when: z.union([
    z.strictObject({ kind: z.enum(["complete", "default"]) }),
    z.strictObject({ kind: z.literal("enum_equals"), key: snakeName, value: text }),
  ]),
});

const stageFormat = z
  .strictObject({
    id: snakeName,
    name: text,
    description: text,
    criteria: z.array(criterionFormat),
    final: z.boolean().optional(),
    transitions: z.array(transitionFormat).optional(),
  })
  .refine(({ criteria }) => areDistinct(criteria.map(({ key }) => key)), "two criteria have one key")
  .refine(
    ({ transitions }) =>
      !transitions || transitions.findIndex(({ when }) => when.kind === "default") === transitions.length - 1,
    "the default comes last",
  )
  .refine(
    ({ criteria, transitions = [] }) =>
      transitions.every(
        ({ when }) =>
          !("key" in when) || criteria.some((it) => it.key === when.key && it.enum_values?.includes(when.value)),
      ),
    "a transition sees only its own stage's criteria",
  );

const stagesFormat = z
  .array(stageFormat)
  .refine((stages) => areDistinct(stages.map(({ id }) => id)), "two stages have one id")
  .refine((stages) => {
    const ids = new Set(stages.map(({ id }) => id));
    return stages.every(({ transitions = [] }) => transitions.every(({ target }) => ids.has(target)));
  }, "a transition leads nowhere");

function formatWith(holds: (stage: Stage) => boolean, otherwise: string): z.ZodType {
  const purpose = z.strictObject({
    overview: text.refine((it) => it.split(/\s+/).length <= MAX_OVERVIEW_WORDS, "must be under 200 words"),
    behaviour: text,
    stages: stagesFormat.refine((stages) => stages.every(holds), otherwise),
    output_contract: z.strictObject({ expected_return: text, format: z.enum(["auto", "plain", "markdown", "json"]) }),
  });
  return z.strictObject({ purpose });
}

export const branchingFormat = formatWith((it) => !!it.final !== !!it.transitions, "a stage ends the job or leads on");
export const linearFormat = formatWith((it) => !it.final && !it.transitions, "branching needs the Pro plan");

export type Criterion = z.infer<typeof criterionFormat>;
export type Transition = z.infer<typeof transitionFormat>;
export type Stage = z.infer<typeof stageFormat>;
