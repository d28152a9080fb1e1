import { CsvError, type Options, parse } from "csv-parse/sync";
import type { Say } from "../../wording/wording.ts";
import type { BadRow, Row } from "./reading.ts";

const DELIMITERS = ["\t", ";", "|", ","];
const ROWS_SAMPLED = 50;
const NEWLINE = 10;
/** Excel's way of naming the separator, on a line of its own. */
const SEPARATOR_LINE = /^"?sep=(.)"?(?=\n)/i;

/** `text` has plain line feeds. A row with a broken quote costs its own line and no other. */
export function rowsOfCsv(text: string, say: Say<"rehearsal">): (Row | BadRow)[] {
  const bytes = Buffer.from(text.replace(SEPARATOR_LINE, ""));
  const delimiter = SEPARATOR_LINE.exec(text)?.[1] ?? delimiterOf(bytes);
  return rowsOf(bytes, delimiter).map(({ line, cells }) => (cells ? { line, cells } : { line, why: say("row.quote") }));
}

/** The one that splits most rows alike. With none, the file is a list, in which a comma is only a comma. */
function delimiterOf(bytes: Buffer): string {
  const scored = DELIMITERS.map((delimiter) => {
    const rows = rowsOf(bytes, delimiter, ROWS_SAMPLED).filter(({ cells }) => cells?.join("").trim() !== "");
    const widths = rows.map(({ cells }) => cells?.length ?? 0);
    const alike = (width: number): number => (width > 1 ? widths.filter((other) => other === width).length : 0);
    const isHeaded = widths.filter((width) => width === 1).length < widths.length / 2 || Number(widths[0]) > 1;
    return { delimiter, score: isHeaded ? Math.max(0, ...widths.map(alike)) : 0 };
  });
  const [best] = scored.sort((a, b) => b.score - a.score);
  return best?.score ? best.delimiter : "\0";
}

function rowsOf(
  bytes: Buffer,
  delimiter: string,
  most = Number.POSITIVE_INFINITY,
): { line: number; cells?: string[] }[] {
  const rows: { line: number; cells?: string[] }[] = [];
  let [at, line] = [0, 1];
  const take = (end: number, cells?: string[]): void => {
    rows.push({ line, cells });
    for (; at < end; at++) if (bytes[at] === NEWLINE) line++;
  };
  const faultFromHere = (options: Options): string | undefined => {
    const from = at;
    const on_record = (cells: string[], info: { bytes: number }): null => {
      take(from + info.bytes, cells);
      return null;
    };
    try {
      const dialect = { delimiter, record_delimiter: "\n", relax_column_count: true, trim: true };
      parse(bytes.subarray(from), { ...dialect, ...options, on_record });
      return undefined;
    } catch (error) {
      if (error instanceof CsvError) return error.code;
      throw error;
    }
  };
  while (at < bytes.length && rows.length < most) {
    const fault = faultFromHere(Number.isFinite(most) ? { to: most - rows.length } : {});
    if (!fault) break;
    // A quote in the middle of a cell, as in 5" nail, is only a letter.
    const isMended = fault === "INVALID_OPENING_QUOTE" && !faultFromHere({ relax_quotes: true, to: 1 });
    if (!isMended) take(bytes.indexOf(NEWLINE, at) + 1 || bytes.length);
  }
  return rows;
}
