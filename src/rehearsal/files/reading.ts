import type { Say } from "../../wording/wording.ts";
import type { Case } from "../case.ts";

export interface BadRow {
  line: number;
  why: string;
}

/** A row of an export: its columns by name, in order. */
export type Fields = [name: string, value: string][];

export type Entry = BadRow | { line: number; fields: Fields } | { line: number; case: Case };

export interface Row {
  line: number;
  cells: string[];
}

const ROWS_SAMPLED = 50;

/** The header is the first row as full as a usual one, so that a title above it is passed over. */
export function entriesOfTable(table: (Row | BadRow)[], say: Say<"rehearsal">): Entry[] {
  const filled = ({ cells }: Row): number => cells.filter((cell) => cell.trim()).length;
  const rows = table.filter((row) => "why" in row || filled(row) > 0);
  const sample = rows.slice(0, ROWS_SAMPLED).filter((row) => "cells" in row);
  const usual = sample.map(filled).sort((a, b) => a - b)[Math.floor(sample.length / 2)] ?? 0;
  const header = sample.find((row) => filled(row) >= usual);
  if (!header) return rows.filter((row) => "why" in row);
  const names = header.cells.map((cell, index) => cell.trim() || say("column", { number: index + 1 }));
  return rows.flatMap((row): Entry[] => {
    if ("why" in row) return [row];
    const { line, cells } = row;
    // An export that was joined from pages repeats its header.
    if (line <= header.line || String(cells) === String(header.cells)) return [];
    // A row of units, or a ruled line.
    if (names.length > 1 && !/[\p{L}\p{N}\p{Extended_Pictographic}]/u.test(cells.join(""))) return [];
    if (cells.slice(names.length).some((cell) => cell.trim())) return [{ line, why: say("row.tooWide") }];
    return [{ line, fields: names.map((name, index) => [name, cells[index]?.trim() ?? ""]) }];
  });
}
