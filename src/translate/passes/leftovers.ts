import * as z from "zod";
import system from "../../../prompts/leftovers.md?raw";
import type { Answers } from "../../spec/answers.ts";
import type { Clause } from "../../spec/coverage.ts";
import type { Pass } from "../pass.ts";
import { markedAnswers } from "../transcript.ts";

const PARTS = ["trigger", "steps", "exceptions", "rules", "closing"] as const;

export type Part = (typeof PARTS)[number];
export type Missed = Clause & { part: Part };

export interface Sorted {
  aside: string[];
  missed: Missed[];
}

const numbers = z.array(z.number());
const maybe = numbers.optional();
const shape = z.object({
  aside: numbers,
  trigger: maybe,
  steps: maybe,
  exceptions: maybe,
  rules: maybe,
  closing: maybe,
});

/** Sorts the words that nothing cites into chat, and words that a pass should read again. The rest stay unplaced. */
export function leftoversPass(answers: Answers, leftovers: Clause[]): Pass<z.infer<typeof shape>, Sorted> {
  const marks = leftovers.flatMap(({ question, start, quote }, index) => [
    { question, start, mark: `⟦${index + 1}|` },
    { question, start: start + quote.length, mark: "⟧" },
  ]);
  return {
    name: "leftovers",
    system,
    prompt: markedAnswers(answers, marks),
    shape,
    maxTokens: 100 + 8 * leftovers.length,
    read(reply) {
      const listed = (list: number[] = []): Clause[] => leftovers.filter((_, index) => list.includes(index + 1));
      const matters = PARTS.flatMap((part) => listed(reply[part]));
      return {
        aside: listed(reply.aside).flatMap((clause) => (matters.includes(clause) ? [] : clause.quote)),
        missed: PARTS.flatMap((part) => listed(reply[part]).map((clause) => ({ ...clause, part }))),
      };
    },
  };
}
