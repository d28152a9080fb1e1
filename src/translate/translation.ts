import type { Model, ModelFailure } from "../model/model.ts";
import type { Answers, Question } from "../spec/answers.ts";
import type { Exception, Job, Step } from "../spec/spec.ts";
import type { Tool } from "../spec/tool.ts";
import type { Language } from "../wording/languages.ts";

export interface TranslationInput {
  language: Language;
  /** For a schedule whose author names none. */
  timezone: string;
  /** As many as have been given. Only the passes that they allow are run. */
  answers: Answers;
  catalogue: Tool[];
  /** The steps before an edit, so that their ids are kept. */
  earlierSteps?: Step[];
}

/** Replies that passed their checks, by the digest of their request. A request found here is not sent again. */
export type KnownReplies = Record<string, string>;

export interface Translation {
  job: Job;
  /** Quotes that the model took for chat, or for something corrected later. */
  setAside: string[];
  /** Exceptions whose step, or whose step to skip to, the model could not name. They are not in `job`. */
  unanchored: Exception[];
  /** The questions whose part is missing from `job`, each set with the cause. */
  failures: { parts: Question[]; failure: ModelFailure }[];
}

export interface Translator {
  /**
   * Call it again with each new or changed answer: only requests that differ are sent, those in flight are joined,
   * and those that failed are tried again. A `ModelFailure` is reported in `failures`; any other error rejects.
   * `onProgress` gets what is settled so far, each time that a pass ends.
   */
  translate(input: TranslationInput, onProgress?: (partial: Translation) => void): Promise<Translation>;
  known(): KnownReplies;
}

export interface TranslatorOptions {
  model: Model;
  known?: KnownReplies;
  signal?: AbortSignal;
}
