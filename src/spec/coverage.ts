import type { Answers, Question } from "./answers.ts";
import { allQuotes } from "./elements.ts";
import type { Job } from "./spec.ts";
import { quoteBetween, type Word, wordsOf } from "./words.ts";

export interface Clause {
  question: Question;
  quote: string;
  /** Its offset in the answer. */
  start: number;
}

/** Up to this many letters left over in a cited clause are only its joint: "and then", "e aí", "y luego". */
const MAX_JOINT_LETTERS = 7;

/** What the author said that no element cites and that was not set aside, a sentence at most each. */
export function unplacedClauses(job: Job, answers: Answers, setAside: string[]): Clause[] {
  const words = wordsOf(answers);
  const cited = citedWords(words, answers, [...allQuotes(job), ...setAside]);
  const clauses: Clause[] = [];
  let from = 0;
  for (const [index, last] of words.entries()) {
    const next = words[index + 1];
    if (cited.has(last)) from = index + 1;
    else if (!next || next.opensSentence || cited.has(next)) {
      const run = words.slice(from, index + 1);
      const [first = last] = run;
      const isWholeClause = first.opensClause && (next?.opensClause ?? true);
      if (isWholeClause || !isJoint(run)) {
        clauses.push({ question: first.question, quote: quoteBetween(answers, first, last), start: first.start });
      }
      from = index + 1;
    }
  }
  return clauses;
}

/** A quote accounts for one place only, so that a short one cannot hide other words that happen to match it. */
function citedWords(words: Word[], answers: Answers, quotes: string[]): Set<Word> {
  const cited = new Set<Word>();
  for (const quote of quotes.toSorted((a, b) => b.length - a.length)) {
    for (const place of placesOf(quote, words, answers)) {
      if (place.every((word) => cited.has(word))) continue;
      for (const word of place) cited.add(word);
      break;
    }
  }
  return cited;
}

function* placesOf(quote: string, words: Word[], answers: Answers): Generator<Word[]> {
  const isLetter = (character = ""): boolean => /[\p{L}\p{N}]/u.test(character);
  for (const [question, answer] of Object.entries(answers)) {
    for (let start = answer.indexOf(quote); quote && start >= 0; start = answer.indexOf(quote, start + 1)) {
      const end = start + quote.length;
      const cutsWord = [start, end].some((edge) => isLetter(answer[edge - 1]) && isLetter(answer[edge]));
      if (!cutsWord) yield words.filter((word) => word.question === question && word.start < end && word.end > start);
    }
  }
}

function isJoint(run: Word[]): boolean {
  const text = run.map((word) => word.text).join("");
  return !/\p{N}/u.test(text) && (text.match(/\p{L}/gu)?.length ?? 0) <= MAX_JOINT_LETTERS;
}
