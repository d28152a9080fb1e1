import { specOf } from "../interview/draft.ts";
import { blockingQuestions, openQuestions } from "../interview/report.ts";
import type { Situation } from "../interview/stage.ts";
import { type Labelled, score } from "./score.ts";
import type { Marked } from "./summary.ts";

/** Scores the draft as it stands before the author has answered any follow-up. */
export function markInterview(situation: Situation, labelled: Labelled & { id: string }): Marked {
  const questioned = blockingQuestions(situation).flatMap((open) => open.said);
  return {
    id: labelled.id,
    ...score(specOf(situation), questioned, labelled),
    followUps: openQuestions(situation).length,
  };
}
