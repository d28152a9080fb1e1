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

/** What the tool receives, and the author's figure if that differs. A field's name often states the tool's unit. */
export function figure(voice: Voice, value: number, scale = 1): string {
  const received = numberInWords(voice, value);
  return scale === 1 ? received : voice.say("scaledFigure", { received, figure: authorsFigure(voice, value, scale) });
}

export function authorsFigure(voice: Voice, value: Big.BigSource, scale = 1): string {
  const theirs = scale === 1 ? Big(value) : Big(value).div(scale);
  if (theirs.times(scale).eq(value)) return numberInWords(voice, theirs);
  return voice.say("roughFigure", { figure: numberInWords(voice, theirs.round(ROUNDED_PLACES)) });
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
