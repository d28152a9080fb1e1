import { type Labelled, score } from "../evaluate/score.ts";
import type { Marked } from "../evaluate/summary.ts";
import { specOf } from "./draft.ts";
import { blockingQuestions, openQuestions } from "./report.ts";
import type { Situation } from "./stage.ts";

/** Scores the draft as it stands before the author has answered any follow-up. */
export function markInterview(situation: Situation, labelled: Labelled & { id: string }): Marked {
  const questioned = blockingQuestions(situation).flatMap((open) => open.said);
  return {
    id: labelled.id,
    ...score(specOf(situation), questioned, labelled),
    followUps: openQuestions(situation).length,
  };
}
