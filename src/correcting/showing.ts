import type { Sentence } from "../dialog/prompt.ts";
import { specOf } from "../interview/draft.ts";
import type { Situation } from "../interview/stage.ts";
import { describeChanges } from "../readback/diff.ts";
import { stepInWords, tellerOf } from "../rehearsal/teller.ts";
import { stepsOf } from "../spec/elements.ts";
import { speaker } from "../wording/wording.ts";
import { type Proposal, withChange } from "./change.ts";
import { isMet } from "./check.ts";
import { type Correction, expectationsOf } from "./expectation.ts";
import type { Seen } from "./review.ts";
import { expectationInWords } from "./words.ts";

/** What keeping a proposal would come to. */
export interface Shown {
  /** Missing if code could not tell the wrong run from a right one by it. */
  correction?: Correction;
  /** Missing if the job would read the same. */
  changed?: Situation;
  changes: Sentence[];
  passages: { heading: string; sentences: Sentence[] }[];
}

export function shownBack(seen: Seen, situation: Situation, { step, expectations, words, change }: Proposal): Shown {
  const before = specOf(situation);
  const say = speaker(before.language, "review");
  const changed = change && withChange(situation, step, change);
  const after = changed ? specOf(changed) : before;
  const changes = describeChanges({ ...before, answers: after.answers }, after);
  const stepText = stepsOf(after).find(({ id }) => id === step)?.text ?? step;
  const correction = { step, stepText, expectations, words };
  const expected = expectationsOf(correction);
  const isCheckable = expected.some((it) => !isMet(seen.spec, seen.result.events, it));
  // A tool that is not in the job yet is still named as the catalogue names it.
  const naming = { ...after, tools: situation.catalogue ?? after.tools };
  const checks = isCheckable
    ? expected.map((it) => expectationInWords(naming, it))
    : [say(expected.length > 0 ? "back.met" : "back.uncheckable")];
  return {
    correction: isCheckable ? correction : undefined,
    changed: changes.length > 0 ? changed : undefined,
    changes,
    passages: [
      {
        heading: say("back.checks", { step: stepInWords(tellerOf(after), step) }),
        sentences: checks.map((text) => ({ text })),
      },
      { heading: say("back.change"), sentences: changes.length > 0 ? changes : [{ text: say("back.noChange") }] },
    ],
  };
}
