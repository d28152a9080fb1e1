import * as z from "zod";
import system from "../../prompts/sorting.md?raw";
import { type Model, ModelFailure } from "../model/model.ts";
import { QUESTIONS, type Question } from "../spec/answers.ts";
import { Asker } from "../translate/ask.ts";
import { type Pass, sections } from "../translate/pass.ts";
import type { Placement, Sentence } from "./sentences.ts";

/** A page and its reply fit a context of 8,192 tokens. */
const PAGE_CHARACTERS = 12_000;
const PAGE_SENTENCES = 150;
const MARKS = { heading: "# ", item: "- ", text: "" };

const numbers = z.array(z.number());
const shape = z.object(Object.fromEntries(QUESTIONS.map((it) => [it, numbers])) as Record<Question, typeof numbers>);

export interface Sorted {
  placement: Placement;
  /** Why a page could not be sorted. Its sentences are left unplaced. */
  failure?: ModelFailure;
}

/** The model only points at sentences, so nothing can be in an answer that is not in the document. */
export async function sortSentences(sentences: Sentence[], model: Model): Promise<Sorted> {
  const ask = new Asker({ model, known: {} }).round();
  const sorted: Sorted = { placement: sentences.map(() => undefined) };
  await Promise.all(
    pagesOf(sentences).map(async (page) => {
      try {
        for (const [index, question] of await ask(sortingPass(sentences, page))) sorted.placement[index] = question;
      } catch (error) {
        if (!(error instanceof ModelFailure)) throw error;
        sorted.failure ??= error;
      }
    }),
  );
  return sorted;
}

function pagesOf(sentences: Sentence[]): number[][] {
  const pages: number[][] = [];
  let length = 0;
  for (const [index, { text }] of sentences.entries()) {
    const page = pages.at(-1);
    length += text.length;
    if (page && page.length < PAGE_SENTENCES && length <= PAGE_CHARACTERS) page.push(index);
    else {
      pages.push([index]);
      length = text.length;
    }
  }
  return pages;
}

function sortingPass(sentences: Sentence[], page: number[]): Pass<z.infer<typeof shape>, [number, Question][]> {
  const [start = 0] = page;
  const heading = sentences.slice(0, start).findLast(({ kind }) => kind === "heading");
  const leadIn = sentences[sentences[start]?.leadIn ?? -1];
  const lines = sentences
    .slice(start, start + page.length)
    .map(({ kind, text }, at) => `${at + 1} ${MARKS[kind]}${text}`);
  const before = [heading, leadIn].flatMap((sentence) => sentence?.text ?? []);
  return {
    name: "sorting",
    system,
    prompt: sections({ "This page carries on from": before, Sentences: lines }).join("\n\n"),
    shape,
    maxTokens: 400 + 8 * page.length,
    // Of two questions for one sentence the later wins, since the rules come later and must not be lost.
    read: (reply) =>
      QUESTIONS.flatMap((question) =>
        reply[question].flatMap((number): [number, Question][] => {
          const index = page[number - 1];
          return index === undefined ? [] : [[index, question]];
        }),
      ),
  };
}
