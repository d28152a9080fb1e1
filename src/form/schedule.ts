import { askText, type Dialog } from "../dialog/dialog.ts";
import { capitalised } from "../text/letters.ts";
import { type Choice, choose, pickSome, wording } from "./asking.ts";
import type { FormContext } from "./context.ts";
import { clockFields, isSpan, type Time, timesIn } from "./times.ts";

/** In minutes. Each divides an hour or a day, so that the gaps are even. */
const INTERVALS = [5, 10, 15, 30, 60, 120, 180, 240, 360, 720];
const MONDAY_TO_SUNDAY = [1, 2, 3, 4, 5, 6, 0];

/** A schedule chosen in words, as five-field cron. */
export function* askSchedule(pace: "times" | "often", help: string | undefined, context: FormContext): Dialog<string> {
  const days = yield* askDays(help, context);
  return `${pace === "times" ? yield* askTimes(help, context) : yield* askInterval(context)} ${days}`;
}

function* askDays(help: string | undefined, context: FormContext): Dialog<string> {
  const say = wording(context);
  const title = say("days.title");
  const kinds = ["weekdays", "all", "week", "month"] as const;
  const kind = yield* choose(
    { title, help },
    kinds.map((value) => ({ value, label: say(`days.${value}`) })),
  );
  if (kind === "weekdays") return "* * 1-5";
  if (kind === "all") return "* * *";
  const options: Choice<string>[] = kind === "week" ? daysOfWeek(context) : daysOfMonth(context);
  const ticked = yield* pickSome({ title, help, options }, context);
  const days = ticked.toSorted((a, b) => a.localeCompare(b, "en", { numeric: true }));
  return kind === "week" ? `* * ${days}` : `${days} * *`;
}

function daysOfWeek({ language }: FormContext): Choice<string>[] {
  const names = new Intl.DateTimeFormat(language, { weekday: "long", timeZone: "UTC" });
  // 1 January 2023 was a Sunday.
  return MONDAY_TO_SUNDAY.map((day) => ({
    value: `${day}`,
    label: capitalised(names.format(Date.UTC(2023, 0, 1 + day))),
  }));
}

function daysOfMonth(context: FormContext): Choice<string>[] {
  const say = wording(context);
  const days = Array.from({ length: 31 }, (_, index) => index + 1).map((day) => ({
    value: `${day}`,
    label: say("days.nth", { day }),
    detail: day > 28 ? say("days.short") : undefined,
  }));
  return days.toSpliced(1, 0, { value: "L", label: say("days.last"), detail: undefined });
}

function* askTimes(help: string | undefined, context: FormContext): Dialog<string> {
  const say = wording(context);
  const check = (text: string): string | undefined => {
    if (isSpan(text, say)) return say("time.span");
    const times = timesIn(text, say);
    if (!times) return say("time.unread");
    return clockFields(times) ? undefined : say("time.uneven");
  };
  const asking = { title: say("time.title"), example: say("time.example"), check };
  const zone = say("time.help", { zone: context.timezone.split("/").at(-1)?.replaceAll("_", " ") ?? "" });
  let typed = yield* askText({ ...asking, help: [help, zone].filter(Boolean).join(" ") });
  while (true) {
    const fields = clockFields(yield* settle(timesIn(typed, say) ?? [], context));
    if (fields) return fields;
    typed = yield* askText({ ...asking, help: say("time.uneven"), initial: typed });
  }
}

function* askInterval(context: FormContext): Dialog<string> {
  const say = wording(context);
  const every = yield* choose(
    { title: say("often.title") },
    INTERVALS.map((value) => ({
      value,
      label: value < 60 ? say("often.minutes", { count: value }) : say("often.hours", { count: value / 60 }),
    })),
  );
  const span = yield* askSpan(context);
  // "From 9 to 17" every few minutes ends just before 17; every few hours it takes 17 in.
  if (every < 60) return `*/${every} ${span ? hoursFrom(span.from, span.length, 1) : "*"}`;
  if (span) return `0 ${hoursFrom(span.from, span.length + 1, every / 60)}`;
  return every === 60 ? "0 *" : `0 */${every / 60}`;
}

/** Whole hours, which may run past midnight. None for round the clock. */
function* askSpan(context: FormContext): Dialog<{ from: number; length: number } | undefined> {
  const say = wording(context);
  const check = (text: string): string | undefined => {
    const times = timesIn(text, say);
    const isWhole = times?.length === 2 && times.every(({ minute }) => minute === 0);
    return isWhole || !text.trim() ? undefined : say("span.unread");
  };
  const typed = yield* askText({
    title: say("span.title"),
    help: say("span.help"),
    example: say("span.example"),
    check,
  });
  const [from, to] = yield* settle(timesIn(typed, say) ?? [], context);
  return from && to && from.hour !== to.hour ? { from: from.hour, length: (to.hour - from.hour + 24) % 24 } : undefined;
}

function hoursFrom(first: number, length: number, step: number): string {
  if (step === 1 && length > 1 && first + length <= 24) return `${first}-${first + length - 1}`;
  const hours = Array.from({ length: Math.ceil(length / step) }, (_, index) => (first + index * step) % 24);
  return `${hours.sort((a, b) => a - b)}`;
}

function* settle(times: Time[], context: FormContext): Dialog<Time[]> {
  const say = wording(context);
  const settled: Time[] = [];
  for (const time of times) {
    const clock = `${time.hour}:${String(time.minute).padStart(2, "0")}`;
    const choices = [
      { value: time, label: say("time.morning", { time: clock }) },
      { value: { ...time, hour: time.hour + 12 }, label: say("time.afternoon", { time: clock }) },
    ];
    settled.push(time.doubtful ? yield* choose({ title: say("time.which", { time: clock }) }, choices) : time);
  }
  return settled;
}
