import type { Passage } from "../dialog/prompt.ts";
import { hanging } from "../readback/text.ts";
import type { Chapter, Tone } from "./story.ts";

export const MARKS: Record<Tone, string> = { plain: "-", asked: "?", blocked: "x", unsure: "~", trouble: "!" };

export function storyToText(story: Chapter[], width?: number, indent = "  "): string {
  return story
    .flatMap(({ heading, step, round, lines }) => {
      const lead = round > 0 && step !== undefined ? `${indent}  ` : indent;
      const told = lines.map(({ text, tone }) => hanging(text, width, `${lead}   ${MARKS[tone]} `));
      return [hanging(heading, width, lead), ...told];
    })
    .join("\n");
}

/** For a page in a dialog, a line to each thing done. */
export function storyToPassages(story: Chapter[]): Passage[] {
  return story.map(({ heading, lines }) => ({
    heading,
    sentences: lines.map(({ text, tone }, place) => ({
      text: `${MARKS[tone]} ${text}${place < lines.length - 1 ? "\n" : ""}`,
    })),
  }));
}
