/** What a screen can ask. Every string is plain text, already in the reader's language. */
export type Prompt = TextPrompt | PickPrompt | PickManyPrompt | PagePrompt | WaitPrompt;

interface Asking {
  title: string;
  /** A sentence or two under the title. */
  help?: string;
}

export interface TextPrompt extends Asking {
  kind: "text";
  /** Shown dimly, and never submitted. */
  example?: string;
  /** Filled in, and editable. */
  initial?: string;
  /** `prose`: Enter submits and another key breaks the line. `list`: Enter breaks it, and submits on an empty line. */
  lines?: "prose" | "list";
  /** Shown as dots. */
  secret?: boolean;
  /** Says how to mend a reply that cannot be taken; the screen keeps the text. */
  check?: (text: string) => string | undefined;
}

export interface Option {
  value: string;
  label: string;
  /** Shown for the highlighted option only. */
  detail?: string;
}

export interface PickPrompt extends Asking {
  kind: "pick";
  /** In the order shown, best first. Typing filters them. */
  options: Option[];
  initial?: string;
}

export interface PickManyPrompt extends Asking {
  kind: "pickMany";
  options: Option[];
  initial?: string[];
  /** Words for the row that chooses nothing, in place of "None of these". It is left out if `check` refuses none. */
  none?: string;
  check?: (values: string[]) => string | undefined;
}

export interface Sentence {
  text: string;
  /** The author's words behind it. */
  said?: string[];
}

export interface Passage {
  heading?: string;
  sentences: Sentence[];
}

/** Running text to scroll through, then one of a few actions. The reply is the action's value. */
export interface PagePrompt extends Asking {
  kind: "page";
  passages: Passage[];
  actions: Option[];
  /** An action that Enter alone takes once the end is in sight. Never one that approves or cannot be undone. */
  initial?: string;
}

/** Work in progress; it takes no reply. What is already settled can be read meanwhile. */
export interface WaitPrompt extends Asking {
  kind: "wait";
  passages?: Passage[];
}

/** A list for `pickMany`, and one string for the rest. */
export type Reply = string | string[];
