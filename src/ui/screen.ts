import { replyInWords } from "../dialog/dialog-source.ts";
import type { View, ViewEvent, ViewSource } from "../dialog/view.ts";
import { speaker } from "../wording/wording.ts";
import type { Finished, Live } from "./frame.ts";
import type { Key } from "./keys.ts";
import { Checklist } from "./widgets/checklist.ts";
import { Picker } from "./widgets/picker.ts";
import { Reader } from "./widgets/reader.ts";
import { TextBox } from "./widgets/text-box.ts";
import type { Widget } from "./widgets/widget.ts";

const PATIENCE_MS = 2000;

/**
 * Follows a source and gives each key to the prompt it was meant for. It works outside React, key by key,
 * so that nothing depends on when a frame is drawn.
 */
export class Screen {
  live?: Live;
  private finished: Finished[] = [];
  private historyTaken = 0;
  private lastPageKept = "";
  private hasBeenDrawn = false;
  private sentText = "";
  /** The view that was last answered. Until the source moves on from it, keys wait in `queued`. */
  private answered?: View;
  private answeredAt = 0;
  /** A source that has ended has no history in which to show its last reply. */
  private lastReply?: Finished;
  private readonly queued: Key[] = [];
  private typedWhileWaiting: Key[] = [];
  private isPressing = false;

  constructor(private readonly source: ViewSource) {}

  /** Catches up with the source, then with the keys. */
  refresh(): void {
    this.follow(this.source.view());
    if (this.isPressing) return;
    this.isPressing = true;
    while (this.live && this.live.view !== this.answered && this.queued.length > 0) {
      this.give(this.queued.shift() as Key, this.live);
    }
    this.isPressing = false;
  }

  press(key: Key): void {
    this.queued.push(key);
    this.refresh();
  }

  /** True, once, when a source has stayed on an answered view for so long that it must have declined the reply. */
  givesUpWaiting(): boolean {
    if (this.live?.view !== this.answered || performance.now() - this.answeredAt < PATIENCE_MS) return false;
    this.answered = undefined;
    return true;
  }

  /** What is to be printed above the next frame, which the caller is about to draw. */
  takeFinished(): Finished[] {
    this.hasBeenDrawn = true;
    return this.finished.splice(0);
  }

  leave(): void {
    this.sendTyping();
    this.keepPage();
  }

  sendTyping(): void {
    const { view, widget } = this.live ?? {};
    const isSecret = view?.prompt.kind === "text" && view.prompt.secret;
    if (!(widget instanceof TextBox) || isSecret || view === this.answered || widget.text === this.sentText) return;
    this.sentText = widget.text;
    this.source.send({ type: "typing", text: widget.text });
  }

  private give(key: Key, { view, widget }: Live): void {
    const { kind } = view.prompt;
    // Keys pressed before a page was on screen cannot be a verdict on it.
    if (kind === "page" && !this.hasBeenDrawn) return;
    if (kind === "wait" && ("text" in key || key.name === "backspace")) {
      this.typedWhileWaiting.push(key);
      return;
    }
    widget.warning = undefined;
    const event = widget.press(key);
    if (event && (event.type !== "back" || view.canGoBack)) this.send(event);
  }

  private send(event: ViewEvent): void {
    if (event.type === "back") this.sendTyping();
    this.answered = this.source.view();
    this.answeredAt = performance.now();
    const prompt = this.live?.view.prompt;
    this.lastReply =
      prompt && event.type === "reply" ? { title: prompt.title, text: replyInWords(prompt, event.value) } : undefined;
    this.source.send(event);
    this.refresh();
  }

  private follow(view: View | undefined): void {
    const { live } = this;
    if (view === live?.view) return;
    if (live && view?.key === live.view.key && view.prompt.kind === live.view.prompt.kind) {
      live.widget.update(view.prompt);
      this.live = { view, widget: live.widget };
    } else {
      this.keepPage();
      this.live = view && { view, widget: this.open(view) };
    }
    if (!view) {
      if (this.lastReply && live?.view === this.answered) this.finish(this.lastReply);
      return;
    }
    for (const entry of view.history.slice(this.historyTaken)) this.finish(entry);
    this.historyTaken = view.history.length;
  }

  /** The choice made on a page goes under that page, without its title a second time. */
  private finish(entry: Finished): void {
    const last = this.finished.at(-1);
    if (last?.passages && last.title === entry.title) last.text = entry.text;
    else this.finished.push(entry);
  }

  private open(view: View): Widget {
    const widget = widgetFor(view);
    this.hasBeenDrawn = false;
    if (widget instanceof TextBox) {
      this.sentText = widget.text;
      // Words typed at a spinner go into the next box, but nothing is sent or chosen unseen.
      for (const key of this.typedWhileWaiting) widget.press(key);
    }
    if (view.prompt.kind !== "wait") this.typedWhileWaiting = [];
    return widget;
  }

  /** A page stays in the scrollback once it is left, unless the same one is there already. */
  private keepPage(): void {
    const prompt = this.live?.view.prompt;
    if (prompt?.kind !== "page") return;
    const content = JSON.stringify(prompt.passages);
    if (content !== this.lastPageKept) this.finished.push({ title: prompt.title, passages: prompt.passages });
    this.lastPageKept = content;
  }
}

function widgetFor({ prompt, language }: View): Widget {
  const say = speaker(language, "screen");
  if (prompt.kind === "text") return new TextBox(prompt, say);
  if (prompt.kind === "pick") return new Picker(prompt, say);
  return prompt.kind === "pickMany" ? new Checklist(prompt, say) : new Reader(prompt, say);
}
