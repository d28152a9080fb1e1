import { fold } from "../text/fold.ts";
import type { Say } from "../wording/wording.ts";

export interface Time {
  hour: number;
  minute: number;
  /** A bare "3" is likelier to mean the afternoon than it is to mean what it says. */
  doubtful: boolean;
}

const LAST_DOUBTFUL_HOUR = 6;
const TIME = /(\d{1,2})(?:[:.h]?(\d{2}))?\s?(?:([ap])\.?\s?m\b\.?|(h)(?:oras?|rs?|s)?\b)?/g;

/** Times of day as people type them: 9, 9:30, 9.30pm, 14h, 14h30, 0930. Any word that is not understood voids them all. */
export function timesIn(typed: string, say: Say<"form">): Time[] | undefined {
  const any = (key: "time.noon" | "time.midnight" | "time.am" | "time.pm" | "time.filler"): RegExp =>
    new RegExp(`\\b(?:${fold(say(key))})\\b`, "g");
  const text = fold(typed)
    .replace(any("time.noon"), "12:00")
    .replace(any("time.midnight"), "00:00")
    .replace(any("time.am"), "am")
    .replace(any("time.pm"), "pm");
  if (/[^\s,;.&–-]/.test(text.replace(TIME, " ").replace(any("time.filler"), " "))) return undefined;
  const times = [...text.matchAll(TIME)].map(([whole, digits = "", minutes = "0", half]) => {
    const written = Number(digits);
    const hour = half && written <= 12 ? (written % 12) + (half === "p" ? 12 : 0) : written;
    const doubtful = !half && !whole.includes("h") && !digits.startsWith("0") && hour <= LAST_DOUBTFUL_HOUR;
    return { hour, minute: Number(minutes), doubtful };
  });
  const areReal = !/\d{5}/.test(text) && times.every(({ hour, minute }) => hour < 24 && minute < 60);
  return times.length > 0 && areReal ? times : undefined;
}

/** The minute and hour fields of a schedule, which can only say "each of these minutes past each of these hours". */
export function clockFields(times: Time[]): string | undefined {
  const distinct = (numbers: number[]): number[] => [...new Set(numbers)].sort((a, b) => a - b);
  const minutes = distinct(times.map((time) => time.minute));
  const hours = distinct(times.map((time) => time.hour));
  const count = distinct(times.map(({ hour, minute }) => hour * 60 + minute)).length;
  return minutes.length * hours.length === count ? `${minutes} ${hours}` : undefined;
}
