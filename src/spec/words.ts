import { type Answers, QUESTIONS, type Question } from "./answers.ts";

export interface Word {
  question: Question;
  text: string;
  /** Offsets in the answer. */
  start: number;
  end: number;
  opensSentence: boolean;
  opensClause: boolean;
}

/** The number of a list item, which is not a word, or else a run of characters between spaces. */
const TOKEN = /^[ \t]*\d{1,2} ?[.)-](?=\s)|(\S+)/gm;
const HAS_CONTENT = /[\p{L}\p{N}\p{Extended_Pictographic}]/u;
const ENDS_SENTENCE = /\n|[.!?…]["'”’)]*\s/;
const ENDS_CLAUSE = /[,;:()–—]|\s-/;

/** The words of the answers given, in the order of the questions. Bullets and other bare marks are not words. */
export function wordsOf(answers: Answers): Word[] {
  return QUESTIONS.flatMap((question) => {
    const answer = answers[question] ?? "";
    const words: Word[] = [];
    for (const { 1: text, index: start } of answer.matchAll(TOKEN)) {
      if (!text || !HAS_CONTENT.test(text)) continue;
      const previous = words.at(-1);
      const joint = previous ? answer.slice(Math.max(previous.start, previous.end - 2), start + 1) : "\n";
      const opensSentence = ENDS_SENTENCE.test(joint);
      const opensClause = opensSentence || ENDS_CLAUSE.test(joint);
      words.push({ question, text, start, end: start + text.length, opensSentence, opensClause });
    }
    return words;
  });
}

/** Letter for letter what the author wrote from one word to another of the same answer, less a closing comma or stop. */
export function quoteBetween(answers: Answers, first: Word, last: Word): string {
  const quote = answers[first.question]?.slice(first.start, last.end) ?? "";
  return ",;:.".includes(quote.slice(-1)) ? quote.slice(0, -1) : quote;
}
