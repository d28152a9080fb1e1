import stringWidth from "string-width";
import { ALL_NARROW } from "./narrow.ts";

/** One screen row of a text, as offsets. A space or line break that ends it lies between it and the next. */
export interface Row {
  start: number;
  end: number;
}

/** No character that people type is longer than this, in code units. */
const LONGEST_CHARACTER = 32;
const MAX_REMEMBERED = 20_000;

let segmenter: Intl.Segmenter | undefined;
const remembered = new Map<string, number>();

/** Measuring by whole characters is slow, and most of a text is as it was on the last keystroke. */
function remember(key: string, measure: () => number): number {
  const known = remembered.get(key);
  if (known !== undefined) return known;
  if (remembered.size >= MAX_REMEMBERED) remembered.clear();
  const value = measure();
  remembered.set(key, value);
  return value;
}

function characters(text: string): Intl.Segments {
  segmenter ??= new Intl.Segmenter();
  return segmenter.segment(text);
}

export function widthOf(text: string): number {
  return ALL_NARROW.test(text) ? text.length : remember(`:${text}`, () => stringWidth(text.replaceAll("\t", " ")));
}

/** How many code units of a line fit in `width` columns, in whole characters. */
export function lengthWithin(line: string, width: number): number {
  if (ALL_NARROW.test(line.slice(0, width + 1))) return Math.min(line.length, width);
  const head = line.slice(0, width * 4 + LONGEST_CHARACTER);
  return remember(`${width}:${head}`, () => {
    let used = 0;
    for (const { segment, index } of characters(head)) {
      used += widthOf(segment);
      if (used > width) return index;
    }
    return head.length;
  });
}

export function characterAfter(text: string, offset: number): number {
  return offset + (characters(text.slice(offset, offset + LONGEST_CHARACTER)).containing(0)?.segment.length ?? 0);
}

export function characterBefore(text: string, offset: number): number {
  // Flags pair up from the start of their run, so look back to a space.
  const from = Math.max(0, text.lastIndexOf(" ", offset - 1), offset - LONGEST_CHARACTER * 32);
  return from + (characters(text.slice(from, offset)).containing(offset - from - 1)?.index ?? 0);
}

/** Breaks at spaces, and inside a word only when it is wider than a row. There is always at least one row. */
export function rowsOf(text: string, width: number): Row[] {
  const rows: Row[] = [];
  let start = 0;
  for (const line of text.split("\n")) {
    let rest = line;
    for (let fits = lengthWithin(rest, width); fits < rest.length; fits = lengthWithin(rest, width)) {
      const space = rest.lastIndexOf(" ", fits);
      const length = space > 0 ? space : fits || characterAfter(rest, 0);
      rows.push({ start, end: start + length });
      const taken = space > 0 ? length + 1 : length;
      start += taken;
      rest = rest.slice(taken);
    }
    rows.push({ start, end: start + rest.length });
    start += rest.length + 1;
  }
  return rows;
}

export function rowText(text: string, { start, end }: Row): string {
  return text.slice(start, end).replaceAll("\t", " ");
}

export function rowAt(rows: Row[], offset: number): number {
  return rows.findLastIndex((row) => row.start <= offset);
}
