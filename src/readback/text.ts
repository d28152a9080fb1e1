import wrapAnsi from "wrap-ansi";
import type { Passage, Sentence } from "../dialog/prompt.ts";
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

/** A sentence to a paragraph, each followed by the author's words behind it, opened by `label`. */
export function passagesWithQuotes(passages: Passage[], label: string, width?: number): string {
  return passages
    .flatMap(({ heading, sentences }) => [
      ...(heading ? [headingToText(heading, width)] : []),
      ...joinedByQuotes(sentences).map(({ text, said = [] }) =>
        [hanging(text, width), ...said.map((quote) => hanging(`${label} “${quote}”`, width, "   > "))].join("\n"),
      ),
    ])
    .join("\n\n");
}

/** Sentences in a row that come from the same words are run together, so that the words are shown once. */
export function joinedByQuotes(sentences: Sentence[]): Sentence[] {
  const runs: Sentence[] = [];
  for (const { text, said } of sentences) {
    const last = runs.at(-1);
    if (last && String(last.said) === String(said)) last.text += ` ${text}`;
    else runs.push({ text, said });
  }
  return runs;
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

function wrapped(text: string, width?: number): string[] {
  const line = oneLine(text);
  return width === undefined ? [line] : wrapAnsi(line, Math.max(width, 2), { hard: true }).split("\n");
}
