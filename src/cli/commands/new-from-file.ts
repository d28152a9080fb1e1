import { type Interview, newInterview } from "../../interview/interview.ts";
import type { Situation } from "../../interview/stage.ts";
import type { UsageTotals } from "../../model/usage.ts";
import { type Answers, QUESTIONS } from "../../spec/answers.ts";
import { type AnswersFile, readAnswersFile } from "../../store/answers-file.ts";
import { Keeper } from "../../store/keeper.ts";
import { chosenLanguage, machineTimezone, modelFor } from "./authoring.ts";
import { runHeadless } from "./headless.ts";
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

/** An interview with nothing left to ask. An empty name stands for the default. */
export function answeredInterview(given: Pick<Interview, "name" | "answers" | "language" | "timezone">): Interview {
  const { name = "", language, timezone } = given;
  return newInterview({ name, language, timezone, answers: allSeven(given.answers), form: false, asking: [] });
}

export function allSeven(answers: Answers): Answers {
  return Object.fromEntries(QUESTIONS.map((question) => [question, answers[question] ?? ""]));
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
