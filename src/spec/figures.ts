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
  const rules = allRules(job);
  return rules.flatMap((rule) => {
    const words = rule.said?.join("\n");
    if (!words) return [];
    const written = figuresIn(words, language);
    const enforced = rules.filter((other) => other.said?.join("\n") === words).flatMap(limitsOf);
    const unused = written.some((readings) => !enforced.some(({ figure }) => readings.includes(Math.abs(figure))));
    return limitsOf(rule).flatMap(({ figure, scaled, implied }): LimitDoubt[] => {
      const isWritten = written.flat().includes(Math.abs(figure));
      if (!isWritten && unused) return [{ rule, kind: implied ? "unchecked" : "differs", figure }];
      return scaled || !(isWritten || implied) ? [{ rule, kind: "unchecked", figure }] : [];
    });
  });
}

/** For each number written in digits, what it can mean: "1.500" is 1500 or 1.5, and "3 mil" is 3000. */
export function figuresIn(text: string, language: Language): number[][] {
  return [...text.matchAll(NUMBER)].map(([, digits = "", suffix = ""]) => {
    const times = multiplierOf(suffix, language);
    return readingsOf(digits).map((figure) => Big(figure).times(times).toNumber());
  });
}

function readingsOf(digits: string): string[] {
  const groups = digits.split(/\D/);
  const marks = digits.match(/\D/g) ?? [];
  const [whole, last = ""] = [groups.slice(0, -1).join(""), groups.at(-1)];
  const decimal = `${whole}.${last}`;
  if (marks.length === 0) return [digits];
  if (last.length !== 3 || whole === "0" || new Set(marks).size > 1) return [decimal];
  // Nobody gives a limit to three decimal places, so "8.000" and "8,000" are both thousands.
  return [whole + last];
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
