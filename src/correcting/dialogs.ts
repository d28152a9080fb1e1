import { type Dialog, showPage } from "../dialog/dialog.ts";
import type { Option } from "../dialog/prompt.ts";
import { askPhrase, choose } from "../form/asking.ts";
import { stepChoices } from "../form/exception.ts";
import { specOf } from "../interview/draft.ts";
import type { Situation } from "../interview/stage.ts";
import { caseInWords } from "../rehearsal/playing.ts";
import { storyOf } from "../rehearsal/story.ts";
import { storyToPassages } from "../rehearsal/story-text.ts";
import { stepsOf } from "../spec/elements.ts";
import type { Step } from "../spec/spec.ts";
import { speaker } from "../wording/wording.ts";
import { faultsIn, hitchIn, isClean } from "./check.ts";
import { changesIn } from "./observed.ts";
import { pickCorrection } from "./picker.ts";
import type { Review, Seen } from "./review.ts";
import { type Shown, shownBack } from "./showing.ts";
import { faultsInWords } from "./words.ts";

export type Kept = { do: "keep"; shown: Shown; andChange: boolean } | { do: "again" };
export type Judgement = Kept | { do: "right" | "skip" | "stop" } | { do: "read"; words: string; step: string };

export interface Judging {
  review: Review;
  seen: Seen;
  situation: Situation;
  /** Whether there is a model to read the author's own words. */
  mayUseWords: boolean;
  /** Words that could not be read, to mend. */
  typed?: string;
}

const TITLE_LENGTH = 60;
const INPUT_LENGTH = 4000;

export function* judgeCase(judging: Judging): Dialog<Judgement> {
  const { seen, situation, typed } = judging;
  const { language, timezone, answers, draft } = situation.interview;
  const say = speaker(language, "review");
  const action = yield* showCase(judging);
  if (action !== "pick" && action !== "words") return { do: action };

  const steps = stepsOf(specOf(situation));
  const initial = changesIn(seen.spec, seen.result.events)[0]?.step;
  const step = yield* choose({ title: say("step.which"), initial }, stepChoices(steps));
  const context = { language, timezone, answers, job: draft.job, catalogue: situation.catalogue ?? [] };
  if (action === "words") {
    const asking = { title: say("words"), help: say("words.help"), example: say("words.example"), initial: typed };
    return { do: "read", step, words: yield* askPhrase({ ...asking, lines: "prose" }, context) };
  }
  const proposal = yield* pickCorrection(seen, steps.find(({ id }) => id === step) as Step, context);
  return yield* confirmCorrection(shownBack(seen, situation, proposal), situation);
}

export function* confirmCorrection(shown: Shown, { interview }: Situation): Dialog<Kept> {
  const say = speaker(interview.language, "review");
  const actions = [
    ...(shown.changed ? ["change" as const] : []),
    ...(shown.correction ? ["keep" as const] : []),
    "again" as const,
  ].map((value) => ({ value, label: say(`back.do.${value}`) }));
  const action = yield* showPage({ title: say("back"), passages: shown.passages, actions });
  return action === "again" ? { do: "again" } : { do: "keep", shown, andChange: action === "change" };
}

function showCase({ review, seen, mayUseWords }: Judging): Dialog<"right" | "pick" | "words" | "skip" | "stop"> {
  const { spec, result, number } = seen;
  const say = speaker(review.draft.language, "review");
  const action = (value: "pick" | "words" | "skip" | "stop"): Option => ({ value, label: say(`do.${value}`) });
  const right = { value: "right", label: say(review.unheeded(seen).length > 0 ? "do.rightAfterAll" : "do.right") };
  const { input } = seen.case;
  const notes = notesOn(review, seen);
  return showPage({
    title: caseInWords(spec, number, { input: seen.case.name ?? input }, TITLE_LENGTH),
    help: say("progress", { left: review.stillNeeded(seen.version) }),
    passages: [
      ...(input.trim() ? [{ heading: say("input"), sentences: [{ text: input.slice(0, INPUT_LENGTH) }] }] : []),
      ...storyToPassages(storyOf(spec, result.events, result)),
      ...(notes.length > 0 ? [{ heading: say("notes"), sentences: notes.map((text) => ({ text })) }] : []),
    ],
    actions: [
      ...(hitchIn(result) ? [] : [right]),
      ...(mayUseWords ? [action("words")] : []),
      ...(["pick", "skip", "stop"] as const).map(action),
    ],
  });
}

/** How this run stands with what the author said of the case before. */
export function notesOn(review: Review, { spec, result, version, earlier }: Seen): string[] {
  const say = speaker(review.draft.language, "review");
  const older = version === review.version ? [] : [say("note.older")];
  const hitch = hitchIn(result);
  if (hitch) return [...faultsInWords(spec, { orphans: [], unmet: [], hitch }), ...older];
  if (!earlier) return older;
  const faults = faultsIn(spec, earlier.regression, result);
  if (!isClean(faults)) return [say("note.unmet"), ...faultsInWords(spec, faults), ...older];
  return [...(earlier.regression.corrections.length > 0 ? [say("note.fixed")] : []), ...older];
}
