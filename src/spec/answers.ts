export const QUESTIONS = ["trigger", "reads", "steps", "exceptions", "approvals", "closing", "never"] as const;

export type Question = (typeof QUESTIONS)[number];
export type Answers = Partial<Record<Question, string>>;

/** About 10,000 words. */
export const MAX_ANSWER_LENGTH = 60_000;

export function allSeven(answers: Answers): Answers {
  return Object.fromEntries(QUESTIONS.map((question) => [question, answers[question] ?? ""]));
}
