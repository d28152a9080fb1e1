import { speaker } from "../wording/wording.ts";
import { hintsOf, type Live, textWidth } from "./frame.ts";
import { paragraph, textOf } from "./lines.ts";
import { type Painter, windowSize } from "./painter.ts";
import type { Narration } from "./widgets/widget.ts";
import { widthOf } from "./wrap.ts";

const FIELD = "> ";

/**
 * For screen readers and terminals that cannot redraw. The keys are the same, but each thing is printed once,
 * in words, and only the row being typed is ever changed: a redrawn frame would be read aloud again on every key.
 */
export function plainPainter(): Painter {
  const width = (): number => textWidth(windowSize().width);
  const write = (text: string): void => void process.stdout.write(text);
  const understood = new Set<string>();
  let before: { widget?: Live["widget"]; notice?: string; title?: string; status?: string; warning?: string } = {};
  /** The row of a text box that the cursor is on. */
  let open: { row: number; text: string; column: number } | undefined;

  function endRow(): void {
    if (open) write("\n");
    open = undefined;
  }

  function print(...texts: (string | undefined)[]): void {
    for (const text of texts) {
      if (!text) continue;
      endRow();
      write(`${paragraph(text, "plain", width()).map(textOf).join("\n")}\n`);
    }
  }

  function rewriteRow(row: number, text: string, column: number): void {
    if (!open) write(FIELD);
    const old = open ?? { text: "", column: 0 };
    const isExtended = old.column === widthOf(old.text) && text.startsWith(old.text);
    const isShortened = old.column === widthOf(old.text) && old.text.startsWith(text);
    const kept = isExtended ? old.text : isShortened ? text : "";
    const end = Math.max(widthOf(text), widthOf(old.text));
    if (text === old.text && column <= old.column) write("\b".repeat(old.column - column));
    else {
      const rest = text.slice(kept.length) + " ".repeat(end - widthOf(text));
      write("\b".repeat(old.column - widthOf(kept)) + rest + "\b".repeat(Math.max(0, end - column)));
    }
    open = { row, text, column: Math.min(column, end) };
  }

  function showField({ rows, cursor }: NonNullable<Narration["field"]>, isNew: boolean): void {
    for (let row = open?.row ?? (isNew ? 0 : cursor.row); row < cursor.row; row++) {
      rewriteRow(row, rows[row] ?? "", widthOf(rows[row] ?? ""));
      endRow();
    }
    if (open?.row !== cursor.row) endRow();
    rewriteRow(cursor.row, rows[cursor.row] ?? "", cursor.column);
  }

  function introduce(live: Live, opening: string[]): void {
    const { language, progress, prompt, understood: lines = [] } = live.view;
    const say = speaker(language, "screen");
    const fresh = lines.filter((line) => !understood.has(line));
    for (const line of fresh) understood.add(line);
    if (fresh.length > 0) print(`${say("understood")}:`, ...fresh.map((line) => `- ${line}`));
    const inWords = (key: string): string =>
      key.replace("↑↓", say("key.upDown")).replace("←→", say("key.leftRight")).replace("↓", say("key.down"));
    const keys = hintsOf(live).map(([key, does]) => `${inWords(key)}: ${say(does)}.`);
    print(progress && say("progress", progress), prompt.title, prompt.help, ...opening, keys.join(" "));
  }

  return {
    paint(finished, live) {
      // A page was printed whole when it opened, and an answer as it was typed.
      for (const { title, text, passages } of finished) if (!passages && title !== before.title) print(title, text);
      if (!live) return;
      const { view, widget } = live;
      const { opening, status, field } = widget.narrate(width());
      const isNew = widget !== before.widget;
      if (isNew) {
        endRow();
        write("\n");
      }
      if (view.notice !== before.notice) print(view.notice);
      if (isNew) introduce(live, opening);
      else if (view.prompt.title !== before.title) print(view.prompt.title);
      if (isNew || status !== before.status) print(status);
      if (widget.warning !== before.warning) print(widget.warning);
      if (field) showField(field, isNew);
      before = { widget, status, notice: view.notice, title: view.prompt.title, warning: widget.warning };
    },
    close: endRow,
  };
}
