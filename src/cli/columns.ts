import { hanging } from "../readback/text.ts";
import { oneLine } from "../text/printable.ts";
import { readingWidth } from "./reading.ts";

/** Rows with their columns lined up. The last column wraps under itself. */
export function columns(rows: string[][]): string {
  const cells = rows.map((row) => row.map(oneLine));
  const widths = (cells[0] ?? []).map((_, at) => cells.reduce((most, row) => Math.max(most, row[at]?.length ?? 0), 0));
  const lines = cells.map((row) => {
    const lead = row.slice(0, -1).map((cell, at) => cell.padEnd((widths[at] ?? 0) + 2));
    return hanging(row.at(-1) ?? "", readingWidth(), lead.join(""));
  });
  return lines.join("\n");
}
