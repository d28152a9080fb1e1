import type { Prompt } from "../../dialog/prompt.ts";
import type { ViewEvent } from "../../dialog/view.ts";
import type { MessageKey } from "../../wording/wording.ts";
import type { Key } from "../keys.ts";
import type { Drawing, Position, Room } from "../lines.ts";

/** A key as it is written on the keyboard, and what it does now. */
export type Hint = [key: string, does: MessageKey<"screen">];

/** A widget for a screen reader or a terminal that cannot redraw, where nothing printed is taken back. */
export interface Narration {
  /** Said once, after the question. */
  opening: string[];
  /** Said whenever it changes. */
  status?: string;
  /** Text being edited. */
  field?: { rows: string[]; cursor: Position };
}

/** The part of the screen that answers one prompt: its state, its keys and its lines. */
export interface Widget {
  /** Why the last key was not taken. */
  warning?: string;
  /** The view has changed and kept its key; the prompt is of the same kind. */
  update(prompt: Prompt): void;
  press(key: Key): ViewEvent | undefined;
  draw(room: Room): Drawing;
  hints(): Hint[];
  narrate(width: number): Narration;
}
