import { printable } from "../text/printable.ts";
import { lengthWithin, rowsOf, rowText, widthOf } from "./wrap.ts";

export type Tone = "plain" | "quiet" | "strong" | "accent" | "good" | "warning" | "marked";

export interface Span {
  text: string;
  tone: Tone;
}

/** One row of the screen. */
export type Line = Span[];

export interface Position {
  row: number;
  column: number;
}

export interface Drawing {
  lines: Line[];
  cursor?: Position;
}

export interface Room {
  width: number;
  height: number;
}

export function span(text: string, tone: Tone = "plain"): Span {
  return { text, tone };
}

export function textOf(line: Line): string {
  return line.map(({ text }) => text).join("");
}

export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(most, value));
}

/** Any text as lines of at most `width`, hanging from `lead`. Past `most` lines it ends in an ellipsis. */
export function paragraph(text: string, tone: Tone, width: number, most = Infinity, lead: Line = []): Line[] {
  const indent = widthOf(textOf(lead));
  const room = Math.max(2, width - indent);
  const safe = printable(text.slice(0, (most + 1) * room * 4)).trimEnd();
  const rows = rowsOf(safe, room);
  return rows.slice(0, most).map((row, index) => {
    const shown = rowText(safe, row);
    const isCut = index === most - 1 && rows.length > most;
    const words = span(isCut ? `${shown.slice(0, lengthWithin(shown, room - 1))}…` : shown, tone);
    return index === 0 ? [...lead, words] : [span(" ".repeat(indent)), words];
  });
}

export function padded(lines: Line[], height: number): Line[] {
  return [...lines, ...Array.from({ length: height - lines.length }, (): Line => [])];
}
