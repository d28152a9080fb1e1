import * as z from "zod";
import { type Answers, QUESTIONS, type Question } from "../spec/answers.ts";
import { quoteBetween, type Word, wordsOf } from "../spec/words.ts";

const QUESTION_TEXTS: Record<Question, string> = {
  trigger: "When does this start?",
  reads: "What do you need to know?",
  steps: "What are the steps?",
  exceptions: "What goes wrong, and what do you do then?",
  approvals: "What would you not decide on your own?",
  closing: "How do you know you are done?",
  never: "What must never happen?",
};

/** The numbers of a first and a last word. */
export type Span = [first: number, last: number];

export const spansSchema = z.array(z.array(z.number()).length(2)).min(1);

/** Answers with a number on each word: the model points at words, and code copies them. */
export class Transcript {
  readonly words: Word[];

  constructor(private readonly answers: Answers) {
    this.words = wordsOf(answers);
  }

  render(questions: readonly Question[] = QUESTIONS): string {
    const marks = this.words.map((word, index) => ({ ...word, mark: `${index + 1}|` }));
    return markedAnswers(this.answers, marks, questions);
  }

  /** The author's words at those places; undefined if any place does not exist. */
  quotes(spans: number[][]): string[] | undefined {
    const quotes = spans.map(([from = 0, to = 0]) => {
      const [first, last] = [this.words[from - 1], this.words[to - 1]];
      const exists = first && last && from <= to && first.question === last.question;
      return exists ? quoteBetween(this.answers, first, last) : undefined;
    });
    return quotes.every((quote) => quote !== undefined) ? [...new Set(quotes)] : undefined;
  }

  /** Keeps the items that point at real words, each with those words. */
  cited<Item extends { at: number[][] }>(items: Item[]): (Item & { said: string[] })[] {
    return items.flatMap((item) => {
      const said = this.quotes(item.at);
      return said ? [{ ...item, said }] : [];
    });
  }
}

/** Text to insert in an answer, at an offset. */
export interface Mark {
  question: Question;
  start: number;
  mark: string;
}

export function markedAnswers(answers: Answers, marks: Mark[], questions: readonly Question[] = QUESTIONS): string {
  const sections = questions.flatMap((question) => {
    const answer = answers[question];
    if (answer === undefined) return [];
    const own = marks.filter((mark) => mark.question === question);
    const pieces = own.map(({ mark, start }, index) => mark + answer.slice(start, own[index + 1]?.start));
    const text = answer.slice(0, own[0]?.start) + pieces.join("");
    // Quoted, so that no line of an answer can pass for a heading of the prompt.
    return [`# ${QUESTION_TEXTS[question]}\n> ${text.trim().replaceAll("\n", "\n> ")}`];
  });
  return sections.join("\n");
}

export function answersUpTo(answers: Answers, last: Question): Answers {
  const questions = QUESTIONS.slice(0, QUESTIONS.indexOf(last) + 1);
  return Object.fromEntries(questions.flatMap((key) => (answers[key] === undefined ? [] : [[key, answers[key]]])));
}
