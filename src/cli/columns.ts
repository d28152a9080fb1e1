import { fitted } from "../text/fitted.ts";
import { oneLine } from "../text/printable.ts";
import { readingWidth } from "./reading.ts";

/** Rows with their columns lined up. The last column wraps under itself. */
export function columns(rows: string[][]): string {
  const cells = rows.map((row) => row.map(oneLine));
  const widths = (cells[0] ?? []).map((_, at) => cells.reduce((most, row) => Math.max(most, row[at]?.length ?? 0), 0));
  const width = readingWidth();
  const lines = cells.map((row) => {
    const lead = row
      .slice(0, -1)
      .map((cell, at) => cell.padEnd((widths[at] ?? 0) + 2))
      .join("");
    const last = fitted(row.at(-1) ?? "", width && Math.max(width - lead.length, 1));
    return lead + last.replaceAll("\n", `\n${" ".repeat(lead.length)}`);
  });
  return lines.join("\n");
}
