import { type AnswersFile, readAnswersFile } from "../../authoring/answers-file.ts";
import { runHeadless } from "../../authoring/headless.ts";
import { Keeper } from "../../authoring/keeper.ts";
import { machineTimezone } from "../../authoring/timezone.ts";
import { answeredInterview } from "../../interview/interview.ts";
import type { Situation } from "../../interview/stage.ts";
import type { UsageTotals } from "../../model/usage.ts";
import { chosenLanguage, modelFor } from "./authoring.ts";
import { catalogueFor, type NewFlags } from "./new.ts";
import { printDraft } from "./outcome.ts";
import { record } from "./recorder.ts";

export async function newFromFile(file: string, flags: NewFlags): Promise<void> {
  await newFromAnswers(readAnswersFile(file), flags);
}

/** `extra` is added to what --json prints. */
export async function newFromAnswers(given: AnswersFile, flags: NewFlags, extra?: object): Promise<void> {
  const { name, answers, language = chosenLanguage(flags) } = given;
  const catalogue = (await catalogueFor(flags)) ?? [];
  const model = await modelFor(flags);
  const recorder = flags.record === undefined ? undefined : record(flags.record, model);
  const interview = answeredInterview({ name, answers, language, timezone: machineTimezone() });
  const { situation, usage } = await runHeadless({ interview, catalogue, model: recorder?.model ?? model });
  recorder?.save(situation);
  await saveAndPrint(situation, usage, flags, flags.tools === undefined, extra);
}

export async function saveAndPrint(
  situation: Situation,
  usage: UsageTotals,
  flags: NewFlags,
  followsCatalogue: boolean,
  extra?: object,
): Promise<void> {
  const keeper = new Keeper({ followsCatalogue });
  keeper.save(situation, false);
  keeper.release();
  await printDraft(situation, keeper.agent as string, usage, flags, extra);
}
