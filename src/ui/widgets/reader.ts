import type { Option, PagePrompt, Passage, WaitPrompt } from "../../dialog/prompt.ts";
import type { ViewEvent } from "../../dialog/view.ts";
import { oneLine } from "../../text/printable.ts";
import type { Say } from "../../wording/wording.ts";
import type { Key } from "../keys.ts";
import { clamp, type Drawing, type Line, padded, paragraph, type Room, span, textOf } from "../lines.ts";
import { SYMBOL } from "../theme.ts";
import { hiddenRows } from "./hidden-rows.ts";
import { describeOption, optionLines } from "./option-list.ts";
import { type PlacedSentence, Prose } from "./prose.ts";
import type { Hint, Narration, Widget } from "./widget.ts";

const NOTHING: Passage[] = [];

/**
 * Text to scroll through, with any actions after its last line. Unless the prompt names one, no action is
 * highlighted until the reader moves onto it, so Enter alone only turns the page, however often it is pressed.
 */
export class Reader implements Widget {
  warning?: string;
  private passages = NOTHING;
  private actions: Option[] = [];
  private prose = new Prose(NOTHING, 0);
  private top = 0;
  private lastTop = 0;
  private pageHeight = 1;
  /** At most one of these two is set. */
  private sentence?: number;
  private action?: number;
  /** The action to highlight when the end first comes into sight. */
  private offered?: number;

  constructor(
    prompt: PagePrompt | WaitPrompt,
    private readonly say: Say<"screen">,
  ) {
    this.update(prompt);
    if (prompt.kind === "page") this.offered = prompt.actions.findIndex(({ value }) => value === prompt.initial);
  }

  update(prompt: PagePrompt | WaitPrompt): void {
    this.passages = prompt.passages ?? NOTHING;
    this.actions = prompt.kind === "page" ? prompt.actions : [];
  }

  press(key: Key): ViewEvent | undefined {
    const name = key.name === "type" && key.text === " " ? "pageDown" : key.name;
    const chosen = this.chosen();
    if (name === "enter" && chosen) return { type: "reply", value: chosen.value };
    if (name === "escape" && this.sentence === undefined) return { type: "back" };
    if (name === "left" || name === "right") this.moveSentence(name === "left" ? -1 : 1);
    else if (name === "escape") this.sentence = undefined;
    else if (name === "enter" && this.isAtEnd() && this.actions.length > 0) this.warning = this.say("chooseFirst");
    else if (name === "enter" || name === "pageDown") this.scroll(this.pageHeight);
    else if (name === "pageUp") this.scroll(-this.pageHeight);
    else if (name === "home") this.scroll(-Infinity);
    else if (name === "end") this.scroll(Infinity);
    else if (name === "down" && this.isAtEnd())
      this.moveAction(Math.min((this.action ?? -1) + 1, this.actions.length - 1));
    else if (name === "up" && this.action !== undefined) this.moveAction(this.action - 1);
    else if (name === "down" || name === "up") this.scroll(name === "down" ? 1 : -1);
    return undefined;
  }

  draw(room: Room): Drawing {
    const prose = this.wrapped(room.width);
    const marked = this.marked();
    const panel = marked ? this.saidLines(marked, room) : [];
    const actions = this.actions.map((action) => optionLines(action, action === this.chosen(), room));
    const ending = [...(actions.length > 0 && prose.lines.length > 0 ? [[]] : []), ...actions.flat()];
    const detail = this.detailLines(room.width);
    const total = prose.lines.length + ending.length + detail.length;
    const scrolls = total > room.height - panel.length;
    const height = Math.max(1, room.height - panel.length - (scrolls ? 1 : 0));
    const wasAtEnd = this.lastTop > 0 && this.isAtEnd() && !marked && this.actions.length > 0;
    this.pageHeight = Math.max(1, height - 1);
    this.lastTop = Math.max(0, total - height);
    if (marked) this.top = Math.min(marked.firstRow, Math.max(this.top, marked.lastRow - height + 1));
    this.top = wasAtEnd ? this.lastTop : clamp(this.top, 0, this.lastTop);
    if (this.takeOffer()) return this.draw(room);
    // In a window too short for every action, the highlighted one stays in sight.
    const actionRow = total - detail.length - actions.slice(this.action).flat().length;
    const top = this.action === undefined ? this.top : Math.min(this.top, actionRow);
    const after = [...ending, ...detail].slice(Math.max(0, top - prose.lines.length));
    const lines = [...prose.linesMarking(marked, top, height), ...after].slice(0, height);
    if (scrolls) lines.push(hiddenRows(top, total - top - height, this.say));
    return { lines: [...lines, ...panel] };
  }

  hints(): Hint[] {
    const hints: Hint[] = [];
    if (this.chosen()) hints.push(["↑↓", "does.move"], ["Enter", "does.choose"]);
    else if (this.isAtEnd() && this.actions.length > 0) hints.push(["↓", "does.goToChoices"]);
    else if (this.lastTop > 0) hints.push(["↑↓", "does.scroll"]);
    if (!this.isAtEnd() && this.actions.length > 0) hints.push(["Enter", "does.readOn"]);
    if (this.hasQuotes()) hints.push(["←→", "does.showWords"]);
    if (this.sentence !== undefined) hints.push(["Esc", "does.hideWords"]);
    return hints;
  }

  narrate(width: number): Narration {
    const { lines } = this.wrapped(width);
    this.takeOffer();
    const [marked, chosen] = [this.marked(), this.chosen()];
    return {
      // What is shown during a wait is read out later, once it is whole.
      opening:
        this.actions.length > 0 ? [lines.map(textOf).join("\n"), ...this.actions.map(({ label }) => `- ${label}`)] : [],
      status: marked ? `${marked.text} ${this.said(marked)}` : chosen && describeOption(chosen, this.actions, this.say),
    };
  }

  private wrapped(width: number): Prose {
    if (this.prose.passages !== this.passages || this.prose.width !== width)
      this.prose = new Prose(this.passages, width);
    return this.prose;
  }

  private takeOffer(): boolean {
    if (this.offered === undefined || !this.isAtEnd() || this.sentence !== undefined) return false;
    if (this.action === undefined) this.moveAction(this.offered);
    this.offered = undefined;
    return true;
  }

  private isAtEnd(): boolean {
    return this.top >= this.lastTop;
  }

  private hasQuotes(): boolean {
    return this.prose.sentences.some(({ said }) => said?.length);
  }

  private chosen(): Option | undefined {
    return this.actions[this.action ?? -1];
  }

  private marked(): PlacedSentence | undefined {
    return this.prose.sentences[this.sentence ?? -1];
  }

  private scroll(rows: number): void {
    this.top = clamp(this.top + rows, 0, this.lastTop);
    this.sentence = undefined;
    if (rows < 0) this.action = undefined;
  }

  private moveAction(index: number): void {
    this.action = index < 0 ? undefined : index;
    this.sentence = undefined;
  }

  /** The first move marks a sentence that is already in sight. */
  private moveSentence(step: 1 | -1): void {
    if (!this.hasQuotes()) return;
    const { sentences } = this.prose;
    const inSight =
      step > 0
        ? sentences.findIndex(({ lastRow }) => lastRow >= this.top)
        : sentences.findLastIndex(({ firstRow }) => this.isAtEnd() || firstRow <= this.top + this.pageHeight);
    this.sentence = clamp(this.sentence === undefined ? inSight : this.sentence + step, 0, sentences.length - 1);
    this.action = undefined;
  }

  private said({ said }: PlacedSentence): string {
    if (!said?.length) return this.say("saidNothing");
    return this.say("said", { words: said.map((quote) => `“${oneLine(quote)}”`).join(" ") });
  }

  private saidLines(sentence: PlacedSentence, { width, height }: Room): Line[] {
    const lead = [span(`${SYMBOL.field} `, "accent")];
    return paragraph(this.said(sentence), sentence.said?.length ? "accent" : "quiet", width, height >> 1, lead);
  }

  /** Always as tall as the tallest, so that the actions hold still. */
  private detailLines(width: number): Line[] {
    const details = this.actions.map(({ detail }) =>
      detail ? paragraph(detail, "quiet", width, 2, [span("  ")]) : [],
    );
    const height = Math.max(0, ...details.map((lines) => lines.length));
    return height > 0 ? [[], ...padded(details[this.action ?? -1] ?? [], height)] : [];
  }
}
