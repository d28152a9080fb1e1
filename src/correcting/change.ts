import { addException, changeStep, replaceRules } from "../interview/decisions.ts";
import type { Draft } from "../interview/interview.ts";
import type { Situation } from "../interview/stage.ts";
import { Problem } from "../problem.ts";
import type { RuleKind } from "../readback/rule.ts";
import { MAX_ANSWER_LENGTH, type Question } from "../spec/answers.ts";
import type { Exception, Rule, Step } from "../spec/spec.ts";
import { speaker } from "../wording/wording.ts";
import type { Stated } from "./expectation.ts";

/** One change to a step or its rules, and the author's words for it. */
export type Change = { words: string } & (
  | { part: "exceptions"; exception: Exception }
  | { part: RuleKind; rules: Rule[] }
  | { part: "steps"; step: Partial<Pick<Step, "text" | "reaches">> }
);

/** A correction that has yet to be shown back and kept. */
export interface Proposal {
  step: string;
  expectations: Stated[];
  words?: string;
  change?: Change;
}

/**
 * The words join the answer that they add to, as already read and settled, so that the new element can quote them and
 * no later reading of another answer replaces it. With no such answer, the element is as one written by hand.
 */
export function withChange(situation: Situation, step: string, change: Change): Situation {
  const { interview } = situation;
  const { part, words } = change;
  const joined = <T extends Partial<Record<Question, string>>>(answers: T): T => {
    const answer = answers[part];
    return answer === undefined || answer.includes(words)
      ? answers
      : { ...answers, [part]: `${answer}\n${words}`.trim() };
  };
  const answers = joined(interview.answers);
  if ((answers[part]?.length ?? 0) > MAX_ANSWER_LENGTH) {
    const say = speaker(interview.language, "review");
    throw new Problem(say("answerFull"), say("answerFull.next"));
  }
  const draft = { ...interview.draft, read: joined(interview.draft.read) };
  const said = answers[part] === undefined ? undefined : [words];
  return { ...situation, interview: { ...interview, answers, draft: changed(draft, step, change, said) } };
}

function changed(draft: Draft, id: string, change: Change, said?: string[]): Draft {
  const step = draft.job.steps.find((it) => it.id === id);
  if (change.part === "exceptions") return addException(draft, { ...change.exception, said, step: step?.id });
  if (change.part !== "steps") {
    const rules = change.rules.map((rule) => ({ ...rule, said }));
    return replaceRules(draft, [], change.part, rules);
  }
  if (!step) return draft;
  const cited = said ? { ...step, said: [...new Set([...(step.said ?? []), ...said])] } : step;
  return changeStep(draft, cited, { ...cited, ...change.step });
}
