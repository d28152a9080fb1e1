import type { Dialog } from "../dialog/dialog.ts";
import { scheduleInWords } from "../readback/schedule.ts";
import type { Trigger } from "../spec/spec.ts";
import { capitalised } from "../text/letters.ts";
import { askPhrase, brief, choose, wording } from "./asking.ts";
import type { FormContext, Part } from "./context.ts";
import { finishPart, reciting, type Sitting } from "./quotes.ts";
import { askSchedule } from "./schedule.ts";
import { asClause } from "./tidy.ts";

const STARTS = ["times", "often", "event", "conversation", "manual"] as const;

type Start = (typeof STARTS)[number];

export function* askTrigger(words: string, context: FormContext): Dialog<Trigger> {
  const say = wording(context);
  const choices = STARTS.map((value) => ({ value, label: say(`start.${value}`) }));
  const start = yield* choose({ title: say("start.title"), help: reminder(words, context) }, choices);
  return { ...(yield* askDetails(start, words, context)).trigger, said: [words] };
}

export function* askTriggerPart(sitting: Sitting): Dialog<Part> {
  const { opening, context, earlier } = sitting;
  const say = wording(context);
  const before = context.job.trigger;
  const start = yield* choose<Start | Trigger>({ title: opening.title, help: reminder(earlier, context) }, [
    ...(before && earlier ? [{ value: before, label: say("start.keep") }] : []),
    ...STARTS.map((value) => ({ value, label: say(`start.${value}`) })),
  ]);
  if (typeof start !== "string") return { answer: earlier, job: context.job };
  const { trigger, words } = yield* askDetails(start, earlier, context);
  return finishPart(words, { ...context.job, trigger: reciting(trigger, words, sitting) }, sitting);
}

function* askDetails(start: Start, earlier: string, context: FormContext): Dialog<{ trigger: Trigger; words: string }> {
  const say = wording(context);
  if (start === "manual") return { trigger: { kind: start }, words: say("start.manual") };
  if (start === "times" || start === "often") {
    const timezone = context.job.trigger?.timezone ?? context.timezone;
    const cron = yield* askSchedule(start, reminder(earlier, context), { ...context, timezone });
    const text = scheduleInWords(cron, undefined, context.language);
    return { trigger: { kind: "schedule", cron, timezone, text }, words: capitalised(text) };
  }
  const initial = context.job.trigger?.kind === "schedule" ? undefined : earlier || undefined;
  const words = yield* askPhrase(
    { title: say(`start.${start}.title`), example: say(`start.${start}.example`), initial },
    context,
  );
  return { trigger: { kind: start, text: asClause(words, context) }, words };
}

function reminder(words: string, context: FormContext): string | undefined {
  return words ? wording(context)("said", { words: brief(words) }) : undefined;
}
