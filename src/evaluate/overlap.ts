import { type Answers, QUESTIONS } from "../spec/answers.ts";

/** How much of a label's quote some quotes cover, from 0 to 1, by where each stands in the answers. */
export type Overlap = (labelQuote: string, said: string[] | undefined) => number;

/** Enough of a label's words to say that an element is the one that the label means. */
export const ENOUGH = 1 / 3;

export function overlapIn(answers: Answers): Overlap {
  const text = QUESTIONS.map((question) => answers[question] ?? "").join("\n");
  return (labelQuote, said = []) => {
    const start = text.indexOf(labelQuote);
    if (start < 0 || labelQuote === "") return 0;
    const covered = new Uint8Array(labelQuote.length);
    for (const quote of said.filter(Boolean)) {
      for (let at = text.indexOf(quote); at >= 0; at = text.indexOf(quote, at + 1)) {
        covered.fill(1, Math.max(0, at - start), Math.max(0, at + quote.length - start));
      }
    }
    return covered.reduce((sum, bit) => sum + bit, 0) / labelQuote.length;
  };
}
