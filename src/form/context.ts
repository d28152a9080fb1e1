import type { Answers } from "../spec/answers.ts";
import type { Job } from "../spec/spec.ts";
import type { Tool } from "../spec/tool.ts";
import type { Language } from "../wording/languages.ts";

/** What the form knows as it asks. */
export interface FormContext {
  language: Language;
  /** For a schedule: the machine's. */
  timezone: string;
  /** Pass the same list each time: its search index is kept with it. */
  catalogue: Tool[];
  job: Job;
  /** The answers so far, which tell whose words an element cites when two answers share a phrase. */
  answers: Answers;
}

/** The fixed question, as the interview words it. */
export interface Opening {
  title: string;
  help?: string;
  example?: string;
}

/** One of the seven questions, answered by form. */
export interface Part {
  answer: string;
  job: Job;
}
