import type { Passage, Sentence } from "../../dialog/prompt.ts";
import { printable } from "../../text/printable.ts";
import { clamp, type Line, paragraph, span } from "../lines.ts";
import { type Row, rowAt, rowsOf, rowText } from "../wrap.ts";

export interface PlacedSentence extends Sentence {
  firstRow: number;
  lastRow: number;
  /** Its offsets in its passage. */
  range: Row;
}

/** Passages wrapped as running text, with the place of every sentence. */
export class Prose {
  readonly lines: Line[] = [];
  readonly sentences: PlacedSentence[] = [];
  private readonly rowStarts = new Map<number, number>();

  constructor(
    readonly passages: Passage[],
    readonly width: number,
  ) {
    for (const { heading, sentences } of passages) {
      if (this.lines.length > 0) this.lines.push([]);
      if (heading) this.lines.push(...paragraph(heading, "strong", width));
      if (sentences.length > 0) this.addSentences(sentences);
    }
  }

  linesMarking(marked: PlacedSentence | undefined, from: number, count: number): Line[] {
    return this.lines.slice(from, from + count).map((line, index) => {
      const row = from + index;
      if (!marked || row < marked.firstRow || row > marked.lastRow) return line;
      const text = line[0]?.text ?? "";
      const within = (offset: number): number => clamp(offset - (this.rowStarts.get(row) ?? 0), 0, text.length);
      const [start, end] = [within(marked.range.start), within(marked.range.end)];
      return [span(text.slice(0, start)), span(text.slice(start, end), "marked"), span(text.slice(end))];
    });
  }

  private addSentences(sentences: Sentence[]): void {
    let text = "";
    const ranged = sentences.map((sentence) => {
      if (/\S$/.test(text.slice(-1))) text += " ";
      const start = text.length;
      text += printable(sentence.text);
      return { ...sentence, range: { start, end: text.length } };
    });
    const rows = rowsOf(text, this.width);
    const first = this.lines.length;
    for (const sentence of ranged) {
      const { start, end } = sentence.range;
      const lastRow = first + rowAt(rows, Math.max(start, end - 1));
      this.sentences.push({ ...sentence, firstRow: first + rowAt(rows, start), lastRow });
    }
    for (const row of rows) {
      this.rowStarts.set(this.lines.length, row.start);
      this.lines.push([span(rowText(text, row))]);
    }
  }
}
