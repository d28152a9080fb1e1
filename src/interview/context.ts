import type { Dialog } from "../dialog/dialog.ts";
import type { Prompt, Reply } from "../dialog/prompt.ts";
import type { View } from "../dialog/view.ts";
import { QUESTIONS, type Question } from "../spec/answers.ts";
import type { Translator } from "../translate/translation.ts";
import { type Draft, type Interview, usesForm, withAnswer } from "./interview.ts";
import { askInWords, opening } from "./question.ts";
import type { Conclusion, Situation, Stage } from "./stage.ts";

/** The form, the checks and the read-back, which load while the first question is on the screen. */
export type Later = typeof import("./later.ts");

export interface InterviewInput extends Omit<Situation, "ahead"> {
  /** Absent when there is no model. */
  translator?: () => Promise<Translator>;
  /** Whether to read answers before the last is given, which only pays while someone is typing. */
  readAhead?: boolean;
  later?: Later;
}

/** One thing that the author did. Played again in order, these give the same specification. */
export interface Choice {
  at: Stage | Question;
  /** Absent for going back. */
  reply?: Reply;
}

export interface Context extends InterviewInput, Situation {
  stage: Stage;
  prompt?: Prompt;
  /** Counts the prompts shown. */
  turn: number;
  history: View["history"];
  choices: Choice[];
  /** The drafts from before each decision, for going back. */
  undo: Draft[];
  /** Whether the author has chosen to carry on with a model that is failing. */
  warned: boolean;
  error?: unknown;
}

export function initialContext(input: InterviewInput): Context {
  const { answers, language, name, asking } = input.interview;
  const given = name === undefined ? QUESTIONS.filter((question) => !asking.includes(question)) : [];
  const history = given.map((question) => ({ title: opening(question, language).title, text: answers[question] }));
  return { ...input, stage: "question", turn: 0, history, choices: [], undo: [], warned: false };
}

export function later(context: Context): Later {
  return context.later as Later;
}

export function currentQuestion({ interview }: Situation): Question {
  return interview.asking[0] as Question;
}

export function placeOf(context: Context): Choice["at"] {
  return context.stage === "question" ? currentQuestion(context) : context.stage;
}

/** Only the first question of a new interview, asked in words, needs nothing more loaded. */
export function needsLater({ later, interview }: Context): boolean {
  return !later && (usesForm(interview) || interview.name !== undefined || interview.asking[0] !== "trigger");
}

export function dialogOf(context: Context): Dialog<Conclusion> {
  const { interview } = context;
  return context.later?.DIALOGS[context.stage](context) ?? askInWords("trigger", interview, interview.answers.trigger);
}

export function unsentKey(context: Context): string {
  return [placeOf(context), context.interview.replies.length, context.prompt?.title].join("/");
}

export function changeInterview(context: Context, change: Partial<Interview>): Pick<Context, "interview"> {
  return { interview: { ...context.interview, ...change } };
}

export function takeAnswer(context: Context, { answer, job }: Conclusion & { type: "answered" }): Partial<Context> {
  const question = currentQuestion(context);
  const { interview } = context;
  const taken = job
    ? later(context).withFormPart(interview, question, answer, job)
    : withAnswer(interview, question, answer);
  const asking = interview.asking.slice(1);
  return {
    interview: { ...taken, asking, formInstead: interview.formInstead && asking.length > 0 },
    undo: [],
  };
}

/** Where going back leads from a dialog's first prompt, or undefined if nowhere. */
export function stepBack(context: Context): Partial<Context> | undefined {
  const { interview, stage, undo } = context;
  if (stage === "setback") return undefined;
  if (interview.name === undefined) {
    const previous = QUESTIONS[QUESTIONS.length - interview.asking.length - 1];
    return previous && changeInterview(context, { asking: [previous, ...interview.asking] });
  }
  if (stage === "question") {
    return changeInterview(context, { asking: [], formInstead: false, changing: !interview.formInstead });
  }
  if (stage === "changing") return changeInterview(context, { changing: false });
  const draft = undo.at(-1);
  if (draft) return { ...changeInterview(context, { draft }), undo: undo.slice(0, -1) };
  return changeInterview(context, { changing: true });
}
