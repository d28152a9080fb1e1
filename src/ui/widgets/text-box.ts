import type { TextPrompt } from "../../dialog/prompt.ts";
import type { ViewEvent } from "../../dialog/view.ts";
import { MAX_ANSWER_LENGTH } from "../../spec/answers.ts";
import { oneLine, printable } from "../../text/printable.ts";
import type { Say } from "../../wording/wording.ts";
import { type Editor, edit, editorWith, insert, positionOf } from "../editor.ts";
import { externalEditor } from "../external-editor.ts";
import type { Key } from "../keys.ts";
import { clamp, type Drawing, type Line, paragraph, type Room, span } from "../lines.ts";
import { SYMBOL } from "../theme.ts";
import { rowsOf, rowText } from "../wrap.ts";
import { hiddenRows } from "./hidden-rows.ts";
import type { Hint, Narration, Widget } from "./widget.ts";

const MAX_HEIGHT = 12;
const LONG_ANSWER = 240;
const INDENT = 2;

export class TextBox implements Widget {
  warning?: string;
  private editor: Editor;
  private top = 0;
  private width = 72;

  constructor(
    private prompt: TextPrompt,
    private readonly say: Say<"screen">,
  ) {
    this.editor = editorWith(printable(prompt.initial ?? ""));
  }

  get text(): string {
    return this.editor.text;
  }

  update(prompt: TextPrompt): void {
    this.prompt = prompt;
  }

  /** Takes the text back from another editor, whole: one that is too long is refused on Enter. */
  replaceText(text: string): void {
    this.editor = { ...editorWith(printable(text).trimEnd()), undone: this.editor };
  }

  press(key: Key): ViewEvent | undefined {
    if (key.name === "escape") return { type: "back" };
    if (key.name === "enter" && this.enterSubmits()) return this.submit();
    if (key.name === "newLine" && !this.prompt.lines) return this.submit();
    if (key.name === "enter" || key.name === "newLine") this.add("\n");
    else if (key.name === "type") this.add(key.text);
    else if (key.name === "paste") this.paste(key.text);
    else this.editor = edit(this.editor, key.name, this.width);
    return undefined;
  }

  draw({ width, height }: Room): Drawing {
    this.width = width - INDENT;
    const lead = span(`${SYMBOL.field} `, "accent");
    if (!this.text) {
      return {
        lines: paragraph(this.example(), "quiet", width, height, [lead]),
        cursor: { row: 0, column: INDENT },
      };
    }
    const shown = this.shown();
    const rows = rowsOf(shown.text, this.width);
    const { row, column } = positionOf(shown, rows);
    const most = Math.min(height, MAX_HEIGHT);
    const marksHidden = rows.length > most && most > 1;
    const count = marksHidden ? most - 1 : most;
    const margin = count > 2 ? 1 : 0;
    this.top = clamp(clamp(this.top, row + margin - count + 1, row - margin), 0, Math.max(0, rows.length - count));
    const lines = rows
      .slice(this.top, this.top + count)
      .map((each, index): Line => [index === 0 ? lead : span("  "), span(rowText(shown.text, each))]);
    if (marksHidden) lines.push(hiddenRows(this.top, rows.length - this.top - count, this.say));
    return { lines, cursor: { row: row - this.top, column: column + INDENT } };
  }

  hints(): Hint[] {
    const hints: Hint[] = [];
    if (this.prompt.lines === "list") {
      if (this.enterSubmits()) hints.push(["Enter", "does.continue"]);
      else hints.push(["Enter", "does.nextLine"], [this.say("key.enterTwice"), "does.continue"]);
    } else {
      hints.push(["Enter", "does.continue"]);
      if (this.prompt.lines) hints.push(["Ctrl+J", "does.newLine"]);
    }
    if (this.editor.undone) hints.push(["Ctrl+Z", "does.undo"]);
    if (this.text.length > LONG_ANSWER && this.opensElsewhere()) hints.push(["Ctrl+G", "does.openEditor"]);
    return hints;
  }

  narrate(width: number): Narration {
    this.width = width;
    const shown = this.shown();
    const rows = rowsOf(shown.text, width);
    return {
      opening: [this.example()],
      field: { rows: rows.map((row) => rowText(shown.text, row)), cursor: positionOf(shown, rows) },
    };
  }

  opensElsewhere(): boolean {
    return Boolean(this.prompt.lines && !this.prompt.secret && externalEditor());
  }

  private example(): string {
    const { example } = this.prompt;
    return example ? this.say("example", { example: example.includes("\n") ? `\n${example}` : example }) : "";
  }

  private shown(): Editor {
    return this.prompt.secret ? { ...this.editor, text: "•".repeat(this.text.length) } : this.editor;
  }

  private enterSubmits(): boolean {
    const { text, cursor } = this.editor;
    return (
      this.prompt.lines !== "list" || (!text.slice(cursor).trim() && !text.slice(0, cursor).split("\n").at(-1)?.trim())
    );
  }

  private submit(): ViewEvent | undefined {
    const value = this.text.trim();
    this.warning = value.length > MAX_ANSWER_LENGTH ? this.tooLong("tooLong") : this.prompt.check?.(value);
    return this.warning ? undefined : { type: "reply", value };
  }

  private add(text: string): void {
    if (this.text.length + text.length > MAX_ANSWER_LENGTH) this.warning = this.tooLong("tooLong");
    else this.editor = insert(this.editor, text);
  }

  private paste(pasted: string): void {
    const text = this.prompt.lines && !this.prompt.secret ? printable(pasted) : oneLine(pasted);
    // Judged before it is cleaned too, since the keyboard keeps only the start of a huge paste.
    const length = Math.max(text.length, pasted.length / 2);
    if (this.text.length + length > MAX_ANSWER_LENGTH) this.warning = this.tooLong("pasteTooLong");
    else this.editor = { ...insert(this.editor, text), undone: this.editor };
  }

  private tooLong(message: "tooLong" | "pasteTooLong"): string {
    return this.say(message, { most: MAX_ANSWER_LENGTH });
  }
}
