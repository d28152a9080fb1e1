import type { KeyName } from "./keys.ts";
import { clamp, type Position } from "./lines.ts";
import { characterAfter, characterBefore, lengthWithin, type Row, rowAt, rowsOf, rowText, widthOf } from "./wrap.ts";

export interface Editor {
  text: string;
  /** An offset between two whole characters. */
  cursor: number;
  /** The column that Up and Down aim for while they cross shorter rows. */
  aim?: number;
  /** As it was before the last cut or paste, until something else is typed. */
  undone?: Editor;
}

const ROWS_PER_PAGE = 8;

export function editorWith(text: string): Editor {
  return { text, cursor: text.length };
}

export function insert({ text, cursor }: Editor, addition: string): Editor {
  return { text: text.slice(0, cursor) + addition + text.slice(cursor), cursor: cursor + addition.length };
}

export function positionOf({ text, cursor }: Editor, rows: Row[]): Position {
  const row = rowAt(rows, cursor);
  return { row, column: widthOf(text.slice(rows[row]?.start, cursor)) };
}

/** What a key does to a text that is shown `width` columns wide. */
export function edit(editor: Editor, key: KeyName, width: number): Editor {
  const { text, cursor } = editor;
  const moveTo = (offset: number): Editor => ({ text, cursor: offset, undone: editor.undone });
  const cutTo = (offset: number): Editor => ({ ...removeTo(editor, offset), undone: editor });
  switch (key) {
    case "left":
      return moveTo(characterBefore(text, cursor));
    case "right":
      return moveTo(characterAfter(text, cursor));
    case "wordLeft":
      return moveTo(wordBefore(editor));
    case "wordRight":
      return moveTo(wordAfter(editor));
    case "up":
      return moveRows(editor, -1, width);
    case "down":
      return moveRows(editor, 1, width);
    case "pageUp":
      return moveRows(editor, -ROWS_PER_PAGE, width);
    case "pageDown":
      return moveRows(editor, ROWS_PER_PAGE, width);
    case "home":
      return moveTo(moveRows({ ...editor, aim: 0 }, 0, width).cursor);
    case "end":
      return moveTo(moveRows({ ...editor, aim: width }, 0, width).cursor);
    case "lineStart":
      return moveTo(lineStart(editor));
    case "lineEnd":
      return moveTo(lineEnd(editor));
    case "textStart":
      return moveTo(0);
    case "textEnd":
      return moveTo(text.length);
    case "backspace":
      return removeTo(editor, characterBefore(text, cursor));
    case "delete":
      return removeTo(editor, characterAfter(text, cursor));
    case "cutWordLeft":
      return cutTo(wordBefore(editor));
    case "cutWordRight":
      return cutTo(wordAfter(editor));
    // At the edge of a line, these two take its line break, so that repeating them clears a whole answer.
    case "cutToStart":
      return cutTo(Math.min(lineStart(editor), characterBefore(text, cursor)));
    case "cutToEnd":
      return cutTo(Math.max(lineEnd(editor), characterAfter(text, cursor)));
    case "undo":
      return editor.undone ?? editor;
    default:
      return editor;
  }
}

function removeTo({ text, cursor }: Editor, offset: number): Editor {
  const from = Math.min(cursor, offset);
  return { text: text.slice(0, from) + text.slice(Math.max(cursor, offset)), cursor: from };
}

function lineStart({ text, cursor }: Editor): number {
  return text.slice(0, cursor).lastIndexOf("\n") + 1;
}

function lineEnd({ text, cursor }: Editor): number {
  return `${text}\n`.indexOf("\n", cursor);
}

function wordBefore({ text, cursor }: Editor): number {
  let offset = text.slice(0, cursor).trimEnd().length;
  while (offset > 0 && /\S/.test(text.charAt(offset - 1))) offset--;
  return offset;
}

function wordAfter({ text, cursor }: Editor): number {
  return cursor + (/^\s*\S*/.exec(text.slice(cursor))?.[0].length ?? 0);
}

function moveRows(editor: Editor, count: number, width: number): Editor {
  const { text, undone } = editor;
  const rows = rowsOf(text, width);
  const from = positionOf(editor, rows);
  const aim = editor.aim ?? from.column;
  const index = clamp(from.row + count, 0, rows.length - 1);
  if (count !== 0 && index === from.row) return { text, undone, cursor: count < 0 ? 0 : text.length };
  const row = rows[index] as Row;
  const offset = row.start + lengthWithin(rowText(text, row), aim);
  // Where a word is split, the end of one row is the start of the next.
  return { text, undone, aim, cursor: offset === rows[index + 1]?.start ? characterBefore(text, offset) : offset };
}
