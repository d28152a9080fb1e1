import { fold } from "../text/fold.ts";
import type { Say } from "../wording/wording.ts";

export interface Time {
  hour: number;
  minute: number;
  /** A bare "3" is likelier to mean the afternoon than it is to mean what it says. */
  doubtful: boolean;
}

const LAST_SMALL_HOUR = 6;
const TIME = /(\d{1,2})(?:[:.h]?(\d{2}))?\s?(?:([ap])\.?\s?m\b\.?|(night)|h(?:oras?|rs?|s)?\b)?/g;
/** "8 e 15" may be two times, or a quarter past eight. */
const HOUR_THEN_MINUTES = /^\D*\d{1,2}\s+\p{L}?\s*(?:10|15|20)$/u;

/** Times of day as people type them: 9, 9:30, 9.30pm, 14h30, 0930. One word that is not understood voids them all. */
export function timesIn(typed: string, say: Say<"form">): Time[] | undefined {
  const any = (key: "noon" | "midnight" | "am" | "pm" | "night" | "filler"): RegExp =>
    new RegExp(`\\b(?:${fold(say(`time.${key}`))})\\b`, "g");
  const text = fold(typed.trim())
    .replace(any("noon"), "12:00")
    .replace(any("midnight"), "00:00")
    .replace(any("am"), "am")
    .replace(any("pm"), "pm")
    .replace(any("night"), "night");
  const rest = text.replace(TIME, " ").replace(any("filler"), " ");
  if (/[^\s,;.&–-]/.test(rest) || /\d{5}/.test(text) || HOUR_THEN_MINUTES.test(text)) return undefined;
  const found = [...text.matchAll(TIME)];
  const times = found.map(([whole, digits = "", minutes = "0", half, night]) => {
    const written = Number(digits);
    const isBare = /^[1-9][\d:.]*\s?$/.test(whole);
    // In "9 and 11pm", the "pm" may cover both.
    const lastDoubtful = Math.max(
      LAST_SMALL_HOUR,
      ...found.map((it) => (it[3] === "p" || it[4] ? Number(it[1]) % 12 : 0)),
    );
    return {
      hour: onTheDay(written, half ?? night),
      minute: Number(minutes),
      doubtful: isBare && written <= lastDoubtful,
    };
  });
  return times.length > 0 && times.every(({ hour, minute }) => hour < 24 && minute < 60) ? times : undefined;
}

/** Whether the text says "from one time to another" and not "at both". */
export function isSpan(typed: string, say: Say<"form">): boolean {
  return new RegExp(
    `(?:\\d\\s?(?:h\\w*\\b|[ap]\\.?m\\.?)?)\\s*(?:[–-]|(?:${fold(say("time.until"))})\\b(?!\\.?\\s?m\\b))`,
  ).test(fold(typed));
}

/** The minute and hour fields of a schedule, which can only say "each of these minutes past each of these hours". */
export function clockFields(times: Time[]): string | undefined {
  const distinct = (numbers: number[]): number[] => [...new Set(numbers)].sort((a, b) => a - b);
  const minutes = distinct(times.map((time) => time.minute));
  const hours = distinct(times.map((time) => time.hour));
  const count = distinct(times.map(({ hour, minute }) => hour * 60 + minute)).length;
  return minutes.length * hours.length === count ? `${minutes} ${hours}` : undefined;
}

function onTheDay(written: number, half: string | undefined): number {
  if (written > 12) return half === "a" ? Number.NaN : written;
  const isLate = half === "p" || (half === "night" && written % 12 >= LAST_SMALL_HOUR);
  return half ? (written % 12) + (isLate ? 12 : 0) : written;
}
