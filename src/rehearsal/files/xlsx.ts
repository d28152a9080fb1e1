import readXlsxFile from "read-excel-file/node";
import { Problem } from "../../problem.ts";
import { readBytes } from "../../store/files.ts";
import { fold } from "../../text/fold.ts";
import { oneLine, withPlainLineEnds } from "../../text/printable.ts";
import type { Say } from "../../wording/wording.ts";
import type { Row } from "./reading.ts";

const MAX_MEGABYTES = 16;
const CLEARLY_FULLER = 2;
/** All that Excel itself shows, so that 0.1 + 0.2 reads as it does there. */
const DIGITS = 15;

/** Of the sheet named, or else the fullest. `sheet` is given back if there were others to choose from. */
export async function rowsOfXlsx(
  path: string,
  wanted: string | undefined,
  say: Say<"rehearsal">,
): Promise<{ rows: Row[]; sheet?: string }> {
  const all = await readXlsxFile(readBytes(path, MAX_MEGABYTES)).catch(() => {
    throw new Problem(say("file.notXlsx", { path }), say("file.kinds"));
  });
  const sheets = all
    .map(({ sheet, data }) => ({ sheet, data, size: data.flat().filter((cell) => cell !== null).length }))
    .filter(({ size }) => size > 0);
  const [chosen, next] = sheets
    .filter(({ sheet }) => wanted === undefined || fold(sheet) === fold(wanted))
    .sort((a, b) => b.size - a.size);
  if (sheets.length > 0 && (!chosen || chosen.size < (next?.size ?? 0) * CLEARLY_FULLER)) {
    const names = sheets.map(({ sheet }) => oneLine(sheet)).join(", ");
    throw new Problem(say("file.sheets", { path, names }), say("file.sheets.next"));
  }
  const rows = (chosen?.data ?? []).map((cells, index) => ({ line: index + 1, cells: cells.map(cellToText) }));
  return { rows, sheet: next && chosen?.sheet };
}

function cellToText(cell: unknown): string {
  if (typeof cell === "number") return String(Number.isInteger(cell) ? cell : Number(cell.toPrecision(DIGITS)));
  if (!(cell instanceof Date) || Number.isNaN(cell.getTime())) return withPlainLineEnds(String(cell ?? ""));
  const [day, time = ""] = new Date(Math.round(cell.getTime() / 1000) * 1000).toISOString().split(/[T.]/);
  // A time with no date is stored as one before the calendar's start.
  return [cell.getUTCFullYear() >= 1900 && day, time !== "00:00:00" && time].filter(Boolean).join(" ");
}
