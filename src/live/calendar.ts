import type { Window } from "../spec/guard.ts";

const QUARTER_HOUR = 15 * 60_000;
/** No zone is further ahead of UTC. */
const MOST_AHEAD = 14 * 60 * 60_000;

const formats = new Map<string | undefined, Intl.DateTimeFormat>();
const starts = new Map<string, number>();

/** When the day, week (from Monday) or month that holds `now` began in a zone, or in the machine's. 0 for ever. */
export function windowStart(within: Window, timeZone: string | undefined, now: number): number {
  if (within !== "day" && within !== "week" && within !== "month") return 0;
  const first = new Date(dateIn(timeZone, now));
  if (within === "week") first.setUTCDate(first.getUTCDate() - ((first.getUTCDay() + 6) % 7));
  if (within === "month") first.setUTCDate(1);
  const key = `${timeZone} ${first.getTime()}`;
  // A search, since where the clocks change at midnight a day may have no 00:00, or two.
  let start = starts.get(key) ?? first.getTime() - MOST_AHEAD;
  while (dateIn(timeZone, start) < first.getTime()) start += QUARTER_HOUR;
  starts.set(key, start);
  return start;
}

/** The zone's date at an instant, as midnight UTC of that date. */
function dateIn(timeZone: string | undefined, instant: number): number {
  const format = formats.get(timeZone) ?? new Intl.DateTimeFormat("en-US", { timeZone });
  formats.set(timeZone, format);
  const { year, month, day } = Object.fromEntries(format.formatToParts(instant).map((it) => [it.type, it.value]));
  return Date.UTC(Number(year), Number(month) - 1, Number(day));
}
