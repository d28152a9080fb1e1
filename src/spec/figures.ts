import Big from "big.js";
import { fold } from "../text/fold.ts";
import type { Language } from "../wording/languages.ts";
import { allRules } from "./elements.ts";
import type { Job, Rule } from "./spec.ts";

export interface LimitDoubt {
  rule: Rule;
  /** `differs`: the author wrote other digits. `unchecked`: the figure was in words, or was changed to another unit. */
  kind: "differs" | "unchecked";
  /** In the author's unit. */
  figure: number;
}

interface Limit {
  figure: number;
  scaled: boolean;
  /** "Twice" and "any at all" are said with no number. */
  implied: boolean;
}

const NUMBER = /(\d+(?:[.,]\d+|[ \u00a0\u202f]\d{3}(?!\d))*)\s?(\p{L}*)/gu;

/** The limits that code cannot confirm from the words that their rule cites. */
export function limitDoubts(job: Job, language: Language): LimitDoubt[] {
  return allRules(job).flatMap((rule) => {
    if (!rule.said) return [];
    const written = figuresIn(rule.said.join("\n"), language);
    const isWritten = ({ figure }: Limit): boolean => written.includes(Math.abs(figure));
    const limits = limitsOf(rule);
    const hasSpareDigits = written.length > 0 && !limits.some(isWritten);
    return limits.flatMap((limit): LimitDoubt[] => {
      const doubt = (kind: LimitDoubt["kind"]): LimitDoubt[] => [{ rule, kind, figure: limit.figure }];
      if (isWritten(limit)) return limit.scaled ? doubt("unchecked") : [];
      if (limit.implied) return hasSpareDigits ? doubt("unchecked") : [];
      return doubt(written.length > 0 ? "differs" : "unchecked");
    });
  });
}

/** The numbers written in digits: "1.500,00" and "1,500" are 1500, and "3 mil" is 3000. */
export function figuresIn(text: string, language: Language): number[] {
  return [...text.matchAll(NUMBER)].map(([, digits = "", suffix = ""]) =>
    Big(plainDigits(digits)).times(multiplierOf(suffix, language)).toNumber(),
  );
}

function plainDigits(digits: string): string {
  const groups = digits.split(/\D/);
  const marks = new Set(digits.match(/\D/g));
  const [whole, last = ""] = [groups.slice(0, -1).join(""), groups.at(-1)];
  // Nobody gives a limit to three decimal places, so "8.000" and "8,000" are both thousands.
  const isWhole = marks.size === 0 || (marks.size === 1 && last.length === 3 && whole !== "0");
  return isWhole ? whole + last : `${whole}.${last}`;
}

/** The words for thousands and millions come from the platform's own locale data. */
function multiplierOf(suffix: string, language: Language): number {
  if (suffix === "") return 1;
  const names = (size: number): string[] =>
    [language, "en"].flatMap((locale) =>
      (["long", "short"] as const).flatMap((compactDisplay) => {
        const format = new Intl.NumberFormat(locale, { notation: "compact", compactDisplay });
        return [size, 2 * size].map((value) => fold(format.formatToParts(value).at(-1)?.value ?? ""));
      }),
    );
  // A lone "m" is as often minutes or metres as millions.
  const word = fold(suffix);
  return [1e3, 1e6].find((size) => word !== "m" && names(size).includes(word)) ?? 1;
}

function limitsOf({ guard }: Rule): Limit[] {
  const limit = (value: number, scale = 1, implied = value === 0): Limit => ({
    figure: Big(value).div(scale).toNumber(),
    scaled: scale !== 1,
    implied,
  });
  const limits = (guard?.where ?? []).flatMap(({ value, scale }) =>
    [value].flat().flatMap((each) => (typeof each === "number" ? [limit(each, scale)] : [])),
  );
  if (!guard?.tally) return limits;
  const { sum, over, atLeast, scale } = guard.tally;
  return [...limits, limit(over ?? atLeast ?? 0, scale, !sum && (over === 1 || atLeast === 2))];
}
