import { type Answers, QUESTIONS, type Question } from "../spec/answers.ts";
import { hasWords } from "../text/letters.ts";
import { oneLine } from "../text/printable.ts";
import type { Language } from "../wording/languages.ts";
import type { Block } from "./blocks.ts";

export interface Sentence {
  text: string;
  kind: Block["kind"];
  /** The index of the sentence that introduces its list, without which it may mean the opposite. */
  leadIn?: number;
}

/** The question that each sentence answers, by its index. */
export type Placement = (Question | undefined)[];

/** A title or an initial, such as "Dra." or "J.", which the segmenter takes for the end of a sentence. */
const ENDS_ABBREVIATED = /(?:^|[\s(])(?:\p{Lu}\p{Ll}{0,2}|(?:\p{L}\.)+\p{L}|[\d.]{1,8}(?<=^[\d.]+))\.\s*$/u;

export function sentencesOf(blocks: Block[], language: Language): Sentence[] {
  const segmenter = new Intl.Segmenter(language, { granularity: "sentence" });
  const sentences: Sentence[] = [];
  let leadIns: { index: number; depth: number }[] = [];
  for (const { text, kind, depth } of blocks) {
    const parts: string[] = [];
    for (const { segment } of segmenter.segment(oneLine(text))) {
      const last = parts.at(-1);
      if (last !== undefined && (kind === "heading" || ENDS_ABBREVIATED.test(last))) parts[parts.length - 1] += segment;
      else parts.push(segment);
    }
    leadIns = leadIns.filter((leadIn) => leadIn.depth < depth);
    const worded = parts.filter(hasWords);
    for (const part of worded) sentences.push({ text: part.trim(), kind, leadIn: leadIns.at(-1)?.index });
    if (worded.at(-1)?.trim().endsWith(":")) leadIns.push({ index: sentences.length - 1, depth });
  }
  return sentences;
}

/** For each question, its sentences' indexes in the document's order. A list item brings its lead-in with it. */
export function placedUnder(sentences: Sentence[], placement: Placement): Map<Question, number[]> {
  const withLeadIns = (index?: number): number[] =>
    index === undefined ? [] : [...withLeadIns(sentences[index]?.leadIn), index];
  return new Map(
    QUESTIONS.map((question) => {
      const own = sentences.flatMap((_, index) => (placement[index] === question ? withLeadIns(index) : []));
      return [question, [...new Set(own)]];
    }),
  );
}

export function answersOf(sentences: Sentence[], placement: Placement): Answers {
  const placed = [...placedUnder(sentences, placement)].filter(([, indexes]) => indexes.length > 0);
  return Object.fromEntries(placed.map(([question, at]) => [question, at.map((it) => sentences[it]?.text).join("\n")]));
}

/** The indexes of the sentences that are in no answer. */
export function leftOver(sentences: Sentence[], placement: Placement): number[] {
  const placed = new Set([...placedUnder(sentences, placement).values()].flat());
  return [...sentences.keys()].filter((index) => !placed.has(index));
}
