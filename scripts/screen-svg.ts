import type { IBufferCell, Terminal } from "@xterm/headless";
import { escaped } from "../src/readback/html.ts";

const CELL = { width: 8.4, height: 18 };
const MARGIN = 16;
const CAPTION = 32;
const PALETTE: Record<number, string> = { 2: "#7ee787", 3: "#e3b341", 6: "#56d4dd" };

function styleOf(cell: IBufferCell): string {
  const colour = (cell.isFgPalette() && PALETTE[cell.getFgColor()]) || (cell.isDim() ? "#9198a1" : "#e6edf3");
  return `fill="${colour}"${cell.isBold() ? ' font-weight="bold"' : ""}`;
}

/** What a terminal shows now. Each word is put in its own cells, so that any monospaced font keeps the columns. */
export function drawScreen({ buffer: { active }, rows, cols }: Terminal): string {
  return Array.from({ length: rows }, (_, row) => {
    const words: { column: number; style: string; text: string }[] = [];
    for (let column = 0; column < cols; column++) {
      const cell = active.getLine(active.baseY + row)?.getCell(column);
      if (!cell?.getChars().trim()) continue;
      const [last, style] = [words.at(-1), styleOf(cell)];
      if (last?.style === style && last.column + last.text.length === column) last.text += cell.getChars();
      else words.push({ column, style, text: cell.getChars() });
    }
    const spans = words.map(
      ({ column, style, text }) => `<tspan x="${(column * CELL.width).toFixed(1)}" ${style}>${escaped(text)}</tspan>`,
    );
    return `<text y="${(row + 1) * CELL.height}">${spans.join("")}</text>`;
  }).join("\n");
}

/** Screens of one size, side by side, by their captions. */
export function svgOf(screens: Record<string, string>, { columns, rows }: { columns: number; rows: number }): string {
  const width = Math.ceil(columns * CELL.width) + 2 * MARGIN;
  const height = rows * CELL.height + CAPTION + MARGIN;
  const windows = Object.entries(screens).map(
    ([caption, screen], index) => `<g transform="translate(${index * (width + MARGIN)})">
<rect width="${width}" height="${height}" rx="8" fill="#151b23"/>
<text x="${width / 2}" y="21" text-anchor="middle" fill="#9198a1">${escaped(caption)}</text>
<g transform="translate(${MARGIN} ${CAPTION})">\n${screen}\n</g></g>`,
  );
  const box = `0 0 ${windows.length * (width + MARGIN) - MARGIN} ${height}`;
  const font = 'font-family="Menlo, DejaVu Sans Mono, Consolas, monospace" font-size="14"';
  const title = `<title>${escaped(Object.keys(screens).join(". "))}</title>`;
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="${box}" ${font}>${title}\n${windows.join("\n")}\n</svg>\n`;
}
