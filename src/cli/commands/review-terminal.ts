import { type Opened, openAgent } from "../../authoring/opening.ts";
import { confirmCorrection, type Judgement, judgeCase } from "../../correcting/dialogs.ts";
import type { Seen } from "../../correcting/review.ts";
import { shownBack } from "../../correcting/showing.ts";
import type { Model } from "../../model/model.ts";
import { EXIT, Problem } from "../../problem.ts";
import { authoringModel } from "../../spend/paid-model.ts";
import { runDialog } from "../../ui/run-dialog.ts";
import { saysYes } from "../confirm.ts";
import { typed } from "../reading.ts";
import { openRehearser, whereItGoes } from "./rehearser.ts";
import type { Reviewing } from "./reviewing.ts";
import { tell } from "./simulate-source.ts";

/** Each verdict is saved as it is given. With `only`, that case is shown even if it has one. */
export async function reviewAtTerminal(sitting: Reviewing, only?: Seen): Promise<void> {
  const model = await authoringModel({}, sitting.agent.id);
  const shown = new Set<string>();
  const goThrough = async (numbers: number[]): Promise<void> => {
    for (const number of numbers) {
      const seen = sitting.review.seen(number);
      if (!seen || sitting.review.verdictOn(seen) || shown.has(`${seen.version} ${number}`)) continue;
      shown.add(`${seen.version} ${number}`);
      if ((await judge(sitting, seen, model)) === "stop") return;
    }
  };
  try {
    if (!only) await offerRetake(sitting);
    let { version } = sitting.review;
    await (only ? judge(sitting, only, model) : goThrough(sitting.review.inOrder()));
    while (version !== sitting.review.version) {
      version = sitting.review.version;
      await goThrough(await offerRetake(sitting));
    }
  } catch (error) {
    if (!(error instanceof Problem && error.exitCode === EXIT.interrupted)) throw error;
    throw new Problem(sitting.say("stopped"), sitting.say("next.more", typed(sitting.agent)), EXIT.interrupted);
  }
}

/** Returns the cases that were rehearsed again. */
async function offerRetake(sitting: Reviewing): Promise<number[]> {
  const { agent, say } = sitting;
  const cases = sitting.review.outdated();
  const rehearser = cases.length > 0 && (await openRehearser(agent).catch(told));
  if (!rehearser) return [];
  const asking = { title: say("retake", { count: cases.length }), help: whereItGoes(agent, rehearser) };
  if (!(await saysYes(agent.spec.language, asking, { yes: say("retake.yes"), no: say("notNow") }))) return [];
  await sitting.retake(cases, rehearser);
  return cases.map(({ number }) => number);
}

async function judge(sitting: Reviewing, seen: Seen, model?: Model): Promise<Judgement["do"]> {
  const opened = await openAgent(sitting.agent.file);
  try {
    const judgement = await ask(sitting, seen, opened, model);
    if (judgement.do === "right") sitting.review.markRight(seen);
    if (judgement.do === "keep") sitting.keep(seen, opened, judgement.shown, judgement.andChange);
    return judgement.do;
  } finally {
    opened.keeper.release();
  }
}

async function ask(sitting: Reviewing, seen: Seen, opened: Opened, model?: Model): Promise<Judgement> {
  const { situation } = opened;
  const { language } = opened.spec;
  let words: string | undefined;
  for (;;) {
    const judging = { review: sitting.review, seen, situation, mayUseWords: !!model, typed: words };
    let judgement = await runDialog(() => judgeCase(judging), language);
    if (judgement.do === "read" && model) {
      words = judgement.words;
      tell(sitting.say("reading"));
      const proposal = await sitting.read(model, opened, seen, words, judgement.step).catch(told);
      if (!proposal) continue;
      const shown = shownBack(seen, situation, proposal);
      judgement = await runDialog(() => confirmCorrection(shown, situation), language);
    }
    if (judgement.do !== "again") return judgement;
  }
}

/** With no model to be had, the review goes on by picker. */
function told(error: unknown): undefined {
  if (!(error instanceof Problem)) throw error;
  tell(`${error.message} ${error.next}`);
}
