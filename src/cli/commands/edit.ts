import { cleanAnswer, readAnswersFile } from "../../authoring/answers-file.ts";
import { runHeadless } from "../../authoring/headless.ts";
import { type Opened, openAgent } from "../../authoring/opening.ts";
import { readToolList } from "../../catalogue/stored.ts";
import { specOf } from "../../interview/draft.ts";
import { type Interview, withAnswer } from "../../interview/interview.ts";
import type { Situation } from "../../interview/stage.ts";
import { Problem } from "../../problem.ts";
import { describeChanges } from "../../readback/diff.ts";
import { type Answers, MAX_ANSWER_LENGTH, QUESTIONS, type Question } from "../../spec/answers.ts";
import { costingFor } from "../../spend/costing.ts";
import { canPrompt } from "../output.ts";
import { type AuthoringFlags, modelFor } from "./authoring.ts";
import { printDraft } from "./outcome.ts";

const USAGE = `Give --question (one of ${QUESTIONS.join(", ")}) with --answer, or --answers FILE.`;

interface EditFlags extends AuthoringFlags {
  question?: Question;
  answer?: string;
  answers?: string;
}

export async function edit(reference: string, flags: EditFlags): Promise<void> {
  const answers = newAnswers(flags);
  if (!answers && !canPrompt(flags)) throw new Problem("With no terminal, Sayback cannot ask what to change.", USAGE);
  const opened = await openAgent(reference, flags.tools === undefined ? undefined : readToolList(flags.tools));
  if (answers) return editFromFlags(opened, answers, flags);
  const { question } = flags;
  const carriesOn = opened.unfinished && !question && opened.situation.interview.asking.length > 0;
  await reopen(opened, flags, carriesOn ? {} : { ...AT_REST, asking: question ? [question] : [], changing: !question });
}

export const AT_REST: Partial<Interview> = { asking: [], changing: false, formInstead: false, replies: [] };

/** Carries on at the terminal. An interview left in the middle of the form stays with the form. */
export async function reopen(
  { situation, keeper, unfinished }: Omit<Opened, "spec">,
  flags: AuthoringFlags,
  change: Partial<Interview>,
): Promise<void> {
  const staysByForm = unfinished && situation.interview.form;
  const model = staysByForm ? undefined : await modelFor(flags, keeper.agent);
  const { conduct } = await import("./conduct.ts");
  const interview = { ...situation.interview, ...change, form: !model };
  const costing = await costingFor(keeper.agent, flags.volume);
  await conduct({ ...situation, interview, model, costing: () => costing }, async () => keeper, flags);
}

function newAnswers({ question, answer, answers }: EditFlags): Answers | undefined {
  if (answers !== undefined) return readAnswersFile(answers).answers;
  if (answer === undefined) return undefined;
  if (!question) throw new Problem("--answer does not say which question it answers.", USAGE);
  const text = cleanAnswer(answer);
  if (text && text.length <= MAX_ANSWER_LENGTH) return { [question]: text };
  throw new Problem(
    `An answer has from 1 to ${MAX_ANSWER_LENGTH} characters.`,
    'If there is nothing to say, give "nothing".',
  );
}

async function editFromFlags(
  { situation: start, keeper, spec }: Opened,
  answers: Answers,
  flags: EditFlags,
): Promise<void> {
  // Giving the same answer again is how a script retries.
  let interview: Interview = { ...start.interview, ...AT_REST, draft: { ...start.interview.draft, unread: [] } };
  for (const question of QUESTIONS) {
    const answer = answers[question];
    if (answer !== undefined) interview = withAnswer(interview, question, answer);
  }
  await saveEdited({ ...start, interview, model: await modelFor(flags, keeper.agent) }, { keeper, spec }, flags);
}

/** Finishes an edit with no terminal, and says how the draft differs from `spec`. */
export async function saveEdited(
  edited: Situation,
  { keeper, spec }: Pick<Opened, "keeper" | "spec">,
  flags: AuthoringFlags,
): Promise<void> {
  const { situation, usage } = await runHeadless(edited);
  keeper.save(situation, false);
  keeper.release();
  const changes = describeChanges(spec, specOf(situation)).map(({ text }) => text);
  await printDraft(situation, keeper.agent as string, usage, flags, { changes });
}
