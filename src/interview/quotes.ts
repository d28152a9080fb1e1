import { unique } from "../data/lists.ts";
import { type Answers, QUESTIONS, type Question } from "../spec/answers.ts";
import type { Job } from "../spec/spec.ts";

export interface Quoting {
  said?: string[];
}

export function standsIn(quote: string, answers: Answers, questions: readonly Question[] = QUESTIONS): boolean {
  return questions.some((question) => answers[question]?.includes(quote));
}

export function overlaps(a: string, b: string): boolean {
  return a.includes(b) || b.includes(a);
}

export function sharesWords({ said = [] }: Quoting, other: Quoting): boolean {
  return said.some((quote) => other.said?.some((own) => overlaps(own, quote)));
}

export function quotesOf(elements: Quoting[]): string[] {
  return unique(elements.flatMap((element) => element.said ?? []));
}

/** The job without the quotes that have left the answers. Its elements all stay. */
export function withStandingQuotes(job: Job, before: Answers, now: Answers): Job {
  // A hand-written file may quote an answer that it does not keep.
  const someMissing = QUESTIONS.some((question) => now[question] === undefined);
  const stays = (quote: string): boolean => standsIn(quote, now) || (someMissing && !standsIn(quote, before));
  const prune = <T extends Quoting>(element: T): T => {
    if (element.said?.every(stays) ?? true) return element;
    const said = element.said?.filter(stays);
    return { ...element, said: said?.length ? said : undefined };
  };
  return {
    trigger: job.trigger && prune(job.trigger),
    reads: job.reads.map(prune),
    steps: job.steps.map((step) => ({ ...prune(step), exceptions: step.exceptions?.map(prune) })),
    repeat: job.repeat && prune(job.repeat),
    exceptions: job.exceptions.map(prune),
    approvals: job.approvals.map(prune),
    closing: job.closing && prune(job.closing),
    never: job.never.map(prune),
  };
}
