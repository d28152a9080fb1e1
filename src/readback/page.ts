import type { Passage } from "../dialog/prompt.ts";
import type { Language } from "../wording/languages.ts";

/** A read-back to send to someone else. Every string is plain text. */
export interface Page {
  title: string;
  /** Which version this is, and whether it is approved. */
  status: string;
  language: Language;
  passages: Passage[];
  /** Whether the author's words are shown from the start. */
  showSaid: boolean;
  diagram?: string;
}
