import type { Language } from "../wording/languages.ts";
import type { Prompt, Reply } from "./prompt.ts";

/** Everything on the screen. A screen draws it and decides nothing. */
export interface View {
  language: Language;
  /** Changes when a different prompt is asked. While it stays the same, what is being typed is kept. */
  key: string;
  /** Finished lines, printed once each above the live prompt. The list only grows. */
  history: { title: string; text?: string }[];
  progress?: { at: number; of: number };
  /** What has been understood so far, a line each, oldest first. */
  understood?: string[];
  /** Something that the reader should know now, such as where the answers will go. */
  notice?: string;
  prompt: Prompt;
  canGoBack: boolean;
}

export type ViewEvent =
  | { type: "reply"; value: Reply }
  | { type: "back" }
  /** Text not yet submitted, sent twice a second and before leaving, so that it can be kept. Never a secret. */
  | { type: "typing"; text: string };

export interface ViewSource {
  /** The same object until something changes; undefined once there is nothing more to ask. */
  view(): View | undefined;
  subscribe(onChange: () => void): () => void;
  /** After a reply the view must change promptly: slow work goes behind a `wait` prompt. */
  send(event: ViewEvent): void;
}
