import Big from "big.js";
import type { Constant, Scalar } from "../spec/guard.ts";
import { quoted, type Voice } from "./voice.ts";

const ROUNDED_PLACES = 2;

/** Every digit, in the language's own punctuation. Intl.NumberFormat rounds, and is slow to start. */
export function numberInWords({ say }: Voice, value: Big.BigSource): string {
  const [whole = "", fraction] = Big(value).toFixed().split(".");
  const grouped = whole.replace(/\B(?=(\d{3})+$)/g, say("thousandsMark"));
  return fraction ? `${grouped}${say("decimalMark")}${fraction}` : grouped;
}

/** The author's figure, and what the tool receives if that differs. `brief` leaves the latter out where it can. */
export function figure(voice: Voice, value: Big.BigSource, scale = 1, brief = false): string {
  const received = numberInWords(voice, value);
  if (scale === 1) return received;
  const theirs = Big(value).div(scale);
  if (!theirs.times(scale).eq(value) || theirs.c.length > 15) {
    return voice.say("roughFigure", { figure: numberInWords(voice, theirs.round(ROUNDED_PLACES)), received });
  }
  const exact = numberInWords(voice, theirs);
  return brief ? exact : voice.say("scaledFigure", { figure: exact, received });
}

export function constantsInWords(voice: Voice, constant: Constant, scale?: number): string[] {
  return [constant].flat().map((value) => scalarInWords(voice, value, scale));
}

function scalarInWords(voice: Voice, value: Scalar, scale?: number): string {
  if (typeof value === "number") return figure(voice, value, scale);
  if (typeof value === "boolean") return voice.say(value ? "yes" : "no");
  // The gate compares every character, so one that cannot be seen is spelt out and not dropped.
  const spelt = (hidden: string): string => `<U+${hidden.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}>`;
  return quoted(value.replace(/[^ -~\u00a1-\u200a\u2010-\u2027\u2030-\u205f\u2070-\ufefe\uff00-\uffff]/g, spelt));
}
