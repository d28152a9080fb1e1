import { basename, extname } from "node:path";
import { MAX_NAME_LENGTH } from "../../interview/interview.ts";
import { explainFailure } from "../../model/failure-words.ts";
import type { Model } from "../../model/model.ts";
import { meteredModel, type UsageTotals } from "../../model/usage.ts";
import { EXIT, Problem } from "../../problem.ts";
import { type Answers, MAX_ANSWER_LENGTH } from "../../spec/answers.ts";
import { readDocument, tooLong } from "../../starts/document.ts";
import { placeSentences } from "../../starts/placing.ts";
import { answersOf, leftOver, type Placement, placedUnder, type Sentence } from "../../starts/sentences.ts";
import { sortSentences } from "../../starts/sorting.ts";
import { findTemplate, pickTemplate, templateOf } from "../../starts/templates.ts";
import { oneLine } from "../../text/printable.ts";
import type { Language } from "../../wording/languages.ts";
import { speaker } from "../../wording/wording.ts";
import { canPrompt, printMessage } from "../output.ts";
import { chosenLanguage, modelFor } from "./authoring.ts";
import { interviewAtTerminal, type NewFlags } from "./new.ts";
import { newFromAnswers } from "./new-from-file.ts";

export async function newFromTemplate(given: string | true, flags: NewFlags): Promise<void> {
  const language = chosenLanguage(flags);
  const template =
    given === true && canPrompt(flags)
      ? await (await import("../../ui/run-dialog.ts")).runDialog(() => pickTemplate(language), language)
      : findTemplate(given === true ? "" : given, language);
  const { name, answers } = templateOf(template, language);
  await (canPrompt(flags) ? interviewAtTerminal(flags, answers) : newFromAnswers({ name, answers }, flags));
}

export async function newFromDocument(file: string, flags: NewFlags): Promise<void> {
  const language = chosenLanguage(flags);
  const say = speaker(language, "starts");
  const [sentences, model] = await Promise.all([readDocument(file, language), modelFor(flags)]);
  if (!model && !canPrompt(flags)) throw new Problem(say("noModel"), say("noModel.next"));
  const sorted = model && (await sortByModel(sentences, model, language));
  if (sorted?.trouble && !canPrompt(flags)) throw new Problem(sorted.trouble, say("failed.next"), EXIT.unavailable);
  if (sorted?.trouble) printMessage(sorted.trouble);

  const start = sorted?.placement ?? [];
  const placement = canPrompt(flags)
    ? await (await import("../../ui/run-dialog.ts")).runDialog(
        () => placeSentences(sentences, start, language),
        language,
      )
    : start;
  const answers: Answers = answersOf(sentences, placement);
  if (Object.values(answers).some((answer) => answer.length > MAX_ANSWER_LENGTH)) throw tooLong(file, say);
  if (canPrompt(flags)) return interviewAtTerminal(flags, answers);
  if (!placement.some(Boolean)) throw new Problem(say("nothing", { file }), say("failed.next"));

  const textsAt = (indexes: number[]): string[] => indexes.flatMap((index) => sentences[index]?.text ?? []);
  const placed = Object.fromEntries([...placedUnder(sentences, placement)].map(([it, at]) => [it, textsAt(at)]));
  const unplaced = textsAt(leftOver(sentences, placement));
  const title = say("left.title", { count: unplaced.length, total: sentences.length });
  if (unplaced.length > 0) printMessage(`${[title, ...unplaced].join("\n  • ")}\n`);
  const heading = sentences[0]?.kind === "heading" ? sentences[0].text : basename(file, extname(file));
  const document = { sentences: sentences.length, placed, unplaced, usage: sorted?.usage };
  await newFromAnswers({ name: oneLine(heading).slice(0, MAX_NAME_LENGTH), answers }, flags, { document });
}

async function sortByModel(
  sentences: Sentence[],
  model: Model,
  language: Language,
): Promise<{ placement: Placement; usage: UsageTotals; trouble?: string }> {
  printMessage(speaker(language, "starts")("sorting", { model: model.name, host: model.destination.host }));
  const metered = meteredModel(model);
  const { placement, failure } = await sortSentences(sentences, metered.model);
  return { placement, usage: metered.usage(), trouble: failure && explainFailure(failure, model, language) };
}
