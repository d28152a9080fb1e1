import type { Reply } from "../dialog/prompt.ts";
import type { FailureKind } from "../model/model.ts";
import { type Answers, allSeven, QUESTIONS, type Question } from "../spec/answers.ts";
import type { Exception, Job } from "../spec/spec.ts";
import type { KnownReplies } from "../translate/translation.ts";
import type { Language } from "../wording/languages.ts";

export const MAX_NAME_LENGTH = 200;

/** Parts of the job that could not be made from the answers. With no `failure`, there was no model to ask. */
export interface Unread {
  parts: Question[];
  failure?: { kind: FailureKind; detail: string };
}

/** The job so far, and what a specification does not say about how it came to be. */
export interface Draft {
  job: Job;
  /** The answers that `job` was made from. */
  read: Answers;
  unread: Unread[];
  /** Answers that the form wrote, which leave no clause to account for. */
  byForm: Question[];
  setAside: string[];
  unanchored: Exception[];
  /** Digests of the rules that are as a model made them. Only their limits are doubted. */
  modelRules: string[];
  /** Words whose element the author settled. While they stand, no new reading of them replaces it. */
  decided: { part: Question; quote: string }[];
  /** The keys of checklist lines and limits that the author has said yes to. */
  accepted: string[];
}

/** All that is needed to carry on after the process dies. It is plain JSON. */
export interface Interview {
  language: Language;
  timezone: string;
  name?: string;
  answers: Answers;
  /** From a template or a document. None is an answer until the author has sent it. */
  suggested?: Answers;
  /** Whether the author fills the form in, and no model is asked. */
  form: boolean;
  /** The questions still to ask, in order. */
  asking: Question[];
  /** True while the form stands in for a model that failed. */
  formInstead: boolean;
  /** True while the author chooses which answer to change. */
  changing: boolean;
  /** To the dialog in progress. */
  replies: Reply[];
  /** What was typed and not sent, or taken back, by the prompt that it was for. */
  unsent: Record<string, Reply>;
  draft: Draft;
  known: KnownReplies;
  /** The tools in a specification that was opened, in its order. A spare one is named by no element. */
  listedTools: { name: string; spare: boolean }[];
}

export function newInterview(start: Pick<Interview, "language" | "timezone" | "form"> & Partial<Interview>): Interview {
  const job: Job = { reads: [], steps: [], exceptions: [], approvals: [], never: [] };
  return {
    answers: {},
    asking: [...QUESTIONS],
    formInstead: false,
    changing: false,
    replies: [],
    unsent: {},
    known: {},
    listedTools: [],
    draft: {
      job,
      read: {},
      unread: [],
      byForm: [],
      setAside: [],
      unanchored: [],
      modelRules: [],
      decided: [],
      accepted: [],
    },
    ...start,
  };
}

/** The questions whose answer is not the one that the job was made from. */
export function changedQuestions({ answers, draft }: Interview): Question[] {
  return QUESTIONS.filter((question) => answers[question] !== draft.read[question]);
}

export function unreadParts(draft: Draft): Question[] {
  return QUESTIONS.filter((question) => draft.unread.some(({ parts }) => parts.includes(question)));
}

export function usesForm(interview: Interview): boolean {
  return interview.form || interview.formInstead;
}

/** Takes an answer in the author's own words. It is read later. */
export function withAnswer(interview: Interview, question: Question, answer: string): Interview {
  const { draft } = interview;
  const same = answer === interview.answers[question];
  return {
    ...interview,
    answers: { ...interview.answers, [question]: answer },
    draft: same ? draft : { ...draft, unread: [], byForm: draft.byForm.filter((other) => other !== question) },
  };
}

/** An interview with nothing left to ask. An empty name stands for the default. */
export function answeredInterview(given: Pick<Interview, "name" | "answers" | "language" | "timezone">): Interview {
  const { name = "", language, timezone } = given;
  return newInterview({ name, language, timezone, answers: allSeven(given.answers), form: false, asking: [] });
}
