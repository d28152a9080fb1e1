import * as z from "zod";
import type { Trigger } from "../../spec/spec.ts";
import { oneLine } from "../../text/printable.ts";
import { areDistinct } from "../files.ts";

/** A block's label in English and in Portuguese, which are the two that FuseOne knows. */
export const LABELS = {
  objective: ["Purpose", "Objetivo"],
  howToAct: ["How to act", "Como agir"],
  whenToStop: ["When to stop", "Quando parar"],
  never: ["Never", "Nunca"],
  howToReply: ["How to reply", "Como responder"],
} as const;

export type Block = keyof typeof LABELS;

/** Settings that a specification has no place for. An import remembers them, and the next export writes them again. */
export const PASSED_THROUGH = [
  ...["id", "effort", "triggers", "emits", "budget", "fallback", "cache_prefix_ttl", "reply_locale"],
  ...["memory_learning", "approvals", "standing_approvals"],
];

const DESCRIPTORS: Record<string, string> = {
  "@hourly": "0 * * * *",
  "@daily": "0 0 * * *",
  "@midnight": "0 0 * * *",
  "@weekly": "0 0 * * 0",
  "@monthly": "0 0 1 * *",
  "@yearly": "0 0 1 1 *",
  "@annually": "0 0 1 1 *",
};

const text = z.string().min(1);
// YAML reads `id: 12` as a number, which FuseOne takes as text.
const scalar = z.union([z.string(), z.number(), z.boolean()], "expected text").transform(String);
const list = <Item extends z.ZodType>(item: Item): z.ZodType<z.output<Item>[]> =>
  z
    .array(item)
    .nullish()
    .transform((items) => items ?? []);

const readTrigger = z.looseObject({
  type: z.enum(["cron", "webhook", "event", "channel"]),
  schedule: scalar.optional(),
  path: scalar.optional(),
  on: scalar.optional(),
});

/** What an import takes: anything that FuseOne would, and a header that still lacks its account's settings. */
export const readHeader = z.looseObject({
  id: scalar.pipe(text),
  name: scalar.nullish(),
  tools: z.array(scalar.pipe(text)),
  triggers: list(readTrigger),
  steps: list(
    z.looseObject({ name: scalar.nullish(), reaches: list(scalar.pipe(text)), stops_when: scalar.nullish() }),
  ),
});

export type Header = z.output<typeof readHeader>;

const writtenHeader = z
  .looseObject({
    id: text,
    name: text,
    company: z.string().regex(/^[a-z0-9]([a-z0-9-]{0,38}[a-z0-9])?$/),
    area: text,
    provider: text,
    model: text,
    tools: z.array(text).min(1),
    triggers: z.array(readTrigger).optional(),
    steps: z.array(z.strictObject({ name: text, reaches: z.array(text), stops_when: text.optional() })).optional(),
    budget: z.looseObject({}).refine(({ micros, steps }) => Number(micros) > 0 || Number(steps) > 0, "needs a ceiling"),
  })
  .refine(({ steps = [] }) => areDistinct(steps.map(({ name }) => name)), "two steps have one name")
  .refine(({ tools, steps }) => {
    const reached = new Set(steps?.flatMap(({ reaches }) => reaches) ?? tools);
    return reached.size === tools.length && tools.every((tool) => reached.has(tool));
  }, "`tools` is exactly what the steps reach");

export const agentFormat = z.object({ header: writtenHeader, body: text });

export function blockOf(line: string): Block | undefined {
  const words = line.trim().toLowerCase();
  return (Object.keys(LABELS) as Block[]).find((block) => LABELS[block].some((label) => label.toLowerCase() === words));
}

/** The first of a header's triggers, as a specification has it. The schedule is not checked. */
export function triggerOf([first]: Header["triggers"]): Trigger {
  if (!first) return { kind: "manual" };
  const { type, schedule = "", path, on } = first;
  if (type === "channel") return { kind: "conversation" };
  if (type === "cron")
    return { kind: "schedule", cron: DESCRIPTORS[schedule.trim()] ?? (oneLine(schedule) || undefined) };
  return { kind: "event", text: on || path || undefined };
}

/** Corrections in FuseOne refer to a step by name, so a second step with the same words is numbered. */
export function stepNames(steps: { text: string }[]): string[] {
  const taken = new Set<string>();
  return steps.map((step, index) => {
    let name = oneLine(step.text);
    while (name === "" || taken.has(name)) name = `${name} (${index + 1})`.trim();
    taken.add(name);
    return name;
  });
}
