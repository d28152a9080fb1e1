import wrapAnsi from "wrap-ansi";
import type { Passage } from "../dialog/prompt.ts";
import { oneLine } from "../text/printable.ts";

/** How a step's paragraph opens. */
export const STEP_NUMBER = /^\d+\. /;

/** Headings and paragraphs with blank lines between, wrapped if `width` is given. */
export function passagesToText(passages: Passage[], width?: number): string {
  return passages
    .flatMap(({ heading, sentences }) => {
      const paragraph = sentences.map((sentence) => sentence.text).join(" ");
      return [heading ? headingToText(heading, width) : "", hanging(paragraph, width)];
    })
    .filter((block) => block !== "")
    .join("\n\n");
}

export function headingToText(heading: string, width?: number): string {
  const lines = wrapped(heading, width);
  return [...lines, "-".repeat(Math.max(...lines.map((line) => line.length)))].join("\n");
}

/** A paragraph whose later lines stand clear of its `lead`, which is its step number unless given. */
export function hanging(text: string, width?: number, lead?: string): string {
  const opening = lead ?? STEP_NUMBER.exec(text)?.[0] ?? "";
  const lines = wrapped(lead ? text : text.slice(opening.length), width && width - opening.length);
  return opening + lines.join(`\n${" ".repeat(opening.length)}`);
}

export function wrapped(text: string, width?: number): string[] {
  const line = oneLine(text);
  return width === undefined ? [line] : wrapAnsi(line, Math.max(width, 2), { hard: true }).split("\n");
}
