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
}
