import { QUESTIONS, type Question } from "../spec/answers.ts";
import { allExceptions, allQuotes } from "../spec/elements.ts";
import type { Job } from "../spec/spec.ts";
import { hasWords } from "../text/letters.ts";
import { wording } from "./asking.ts";
import type { FormContext, Opening, Part } from "./context.ts";

/** Fewer words than this, left between two quotes of a sentence, only joined them. */
const SHORTEST_LEFTOVER = 4;

export interface Cited {
  said?: string[];
}

/** One question as it is being asked. `earlier` is empty the first time. */
export interface Sitting {
  question: Question;
  opening: Opening;
  context: FormContext;
  earlier: string;
}

/** Whether an element of the question's own kind came from its answer. */
export function isFromThisAnswer(element: Cited, sitting: Sitting): boolean {
  return citesNoAnswer(element, sitting) || !!element.said?.some((quote) => sitting.earlier.includes(quote));
}

/** It was written by hand, or made from an answer that has changed since and that no model has read. */
export function citesNoAnswer({ said = [] }: Cited, sitting: Sitting): boolean {
  return !said.some((quote) => sitting.earlier.includes(quote) || isInAnotherAnswer(quote, sitting));
}

export function isInAnotherAnswer(quote: string, { question, context }: Sitting): boolean {
  return QUESTIONS.some((other) => other !== question && context.answers[other]?.includes(quote));
}

/** The element, citing `words` in place of whatever it cited from the earlier answer. */
export function reciting<Element extends Cited>(element: Element, words: string, sitting: Sitting): Element {
  const others = (element.said ?? []).filter((quote) => !sitting.earlier.includes(quote));
  return { ...element, said: [...new Set([words, ...others])] };
}

/** What no element cites in the earlier answer, a sentence each: all of it, if a model failed to read it. */
export function uncitedSentences(sitting: Sitting): string[] {
  const { earlier, context } = sitting;
  const quotes = allQuotes(context.job).filter((quote) => !isInAnotherAnswer(quote, sitting) || isOwn(quote, sitting));
  const rest = quotes.sort((a, b) => b.length - a.length).reduce((text, it) => text.replaceAll(it, "\n"), earlier);
  const whole = new Set(sentencesOf(earlier));
  return sentencesOf(rest)
    .filter((piece) => whole.has(piece) || piece.split(/\s+/).length >= SHORTEST_LEFTOVER)
    .map((piece) => piece.replace(/^[,;:.\s]+/, ""));
}

/** Other parts of the job may cite the earlier answer; their words stay in the new one. */
export function finishPart(typed: string, job: Job, sitting: Sitting): Part {
  const cited = allQuotes(job).filter((quote) => sitting.earlier.includes(quote) && !isInAnotherAnswer(quote, sitting));
  const answer = cited.reduce((text, quote) => (text.includes(quote) ? text : `${text}\n${quote}`), typed);
  return { answer: answer.trim() || wording(sitting.context)("nothing"), job };
}

function isOwn(quote: string, { question, context }: Sitting): boolean {
  const { job } = context;

  const elements: (Cited | undefined)[] = question === "exceptions" ? allExceptions(job) : [job[question]].flat();
  return elements.some((element) => element?.said?.includes(quote));
}

function sentencesOf(text: string): string[] {
  return text
    .split(/\n|(?<=[^\d\s][.!?]|\s\d{1,12}[.!?])\s+(?=[\p{Lu}¿¡])/u)
    .map((sentence) => sentence.trim())
    .filter(hasWords);
}
