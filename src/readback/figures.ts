import Big from "big.js";
import { allRules } from "../spec/elements.ts";
import type { Field } from "../spec/fields.ts";
import { figuresIn } from "../spec/figures.ts";
import type { Constant, Guard, Scalar } from "../spec/guard.ts";
import { perVoice, quoted, type Voice } from "./voice.ts";

const ROUNDED_PLACES = 2;
/** A figure with what may be its unit: a currency sign before it, or a sign or an abbreviation after it. */
const FIGURE_WITH_UNIT = /([A-Z]{0,2}[$£¥€] ?)?(\d+(?:[.,]\d+)*)(?:( ?[$£¥€%])(?! ?\d)|( ?[A-Z]{2,3})\b)?/g;
/** A code in capitals this short may be an abbreviation. */
const MAX_ABBREVIATION = 4;

/** How the author's figure relates to the tool's. */
export interface Unit {
  scale: number;
  before?: string;
  after?: string;
}

/** Every digit, in the language's own punctuation. Intl.NumberFormat rounds, and is slow to start. */
export function numberInWords({ say }: Voice, value: Big.BigSource): string {
  const [whole = "", fraction] = Big(value).toFixed().split(".");
  const grouped = whole.replace(/\B(?=(\d{3})+$)/g, say("thousandsMark"));
  return fraction ? `${grouped}${say("decimalMark")}${fraction}` : grouped;
}

/** The unit is the one that the author wrote beside this very figure. An abbreviation must be one that the tool knows. */
export function unitOf(voice: Voice, guard: Guard, value: number, scale = 1, field?: Field): Unit {
  if (scale === 1) return { scale };
  const theirs = Big(value).div(scale).toNumber();
  const written = [...(quotesByGuard(voice).get(guard) ?? "").matchAll(FIGURE_WITH_UNIT)];
  const [, before, , sign, letters] =
    written.find(([, , digits = ""]) => figuresIn(digits, voice.spec.language).flat().includes(theirs)) ?? [];
  const isKnown = letters && field?.description?.split(/\W/).includes(letters.trim());
  return { scale, before, after: sign ?? (isKnown ? letters : undefined) };
}

const quotesByGuard = perVoice(({ spec }) => new Map(allRules(spec).map((it) => [it.guard, it.said?.join("\n")])));

/** The author's figure, and what the tool receives if that differs. */
export function figure(voice: Voice, value: number, unit: Unit = { scale: 1 }): string {
  const received = numberInWords(voice, value);
  if (unit.scale === 1) return received;
  return voice.say("scaledFigure", { received, figure: authorsFigure(voice, value, unit) });
}

export function authorsFigure(voice: Voice, value: Big.BigSource, { scale, before = "", after = "" }: Unit): string {
  const theirs = scale === 1 ? Big(value) : Big(value).div(scale);
  const written = (number: Big): string => before + numberInWords(voice, number) + after;
  if (theirs.times(scale).eq(value)) return written(theirs);
  return voice.say("roughFigure", { figure: written(theirs.round(ROUNDED_PLACES)) });
}

/** `choices` are the values that the subject can have, if it is compared with them whole. */
export function constantsInWords(voice: Voice, constant: Constant, unit?: Unit, choices: Scalar[] = []): string[] {
  return [constant].flat().map((value) => {
    if (typeof value === "number") return figure(voice, value, unit);
    if (typeof value === "boolean") return voice.say(value ? "yes" : "no");
    return choiceInWords(voice, value, choices.map(String));
  });
}

/** ON_LEAVE is “on leave”, unless some other text would then read the same. */
function choiceInWords({ say }: Voice, value: string, choices: string[]): string {
  const spaced = (text: string): string => text.replace(/(?<=[^_ ])_(?=[^_ ])/g, " ");
  const alike = choices.filter((choice) => spaced(choice).toLowerCase() === spaced(value).toLowerCase());
  if (alike.length !== 1) return literally(value);
  if (alike[0]?.toLowerCase() !== value.toLowerCase()) return say("letterForLetter", { value: literally(value) });
  const shouts = value.length > MAX_ABBREVIATION && /^[A-Z_]+$/.test(value);
  return literally(spaced(shouts ? value.toLowerCase() : value));
}

/** The gate compares every character, so one that cannot be seen is spelt out and not dropped. */
function literally(text: string): string {
  const spelt = (hidden: string): string => `<U+${hidden.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}>`;
  return quoted(text.replace(/[^ -~\u00a1-\u200a\u2010-\u2027\u2030-\u205f\u2070-\ufefe\uff00-\uffff]/g, spelt));
}
