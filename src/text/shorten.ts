import { oneLine } from "./printable.ts";

/** At most this many code units, and never half of a character. */
export function headOf(line: string, length: number): string {
  return line.slice(0, length).replace(/\p{Surrogate}$/u, "");
}

/** This many characters, and then a mark if there were more. */
export function firstLetters(line: string, count: number): string {
  const letters = [...line];
  return letters.length > count ? `${letters.slice(0, count).join("")}…` : line;
}

/** One line of at most this many characters, cut anywhere. */
export function excerpt(text: string, maxLength: number): string {
  const line = oneLine(text);
  return line.length <= maxLength ? line : `${headOf(line, maxLength - 1)}…`;
}

/** One line of at most this many characters, cut after a word. */
export function clipped(text: string, most: number): string {
  const line = oneLine(text);
  if (line.length <= most) return line;
  const head = headOf(line, most - 1);
  return `${line[most - 1] === " " ? head : head.replace(/ \S*$/, "")}…`;
}
