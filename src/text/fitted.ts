/** A command in backticks, one that ends the line, or a word. Each takes the spaces before it. */
const PIECE = / *(?:\S*`[^`]+`\S*|(?=sayback)(?<=^ *|: +)sayback(?: .*|$)|\S+)/g;
const INDENT = /^ *(?:[•-] )?/;

/**
 * Each line broken between words, with later lines under its first word. A command or a path is never broken, so
 * that it can be copied. Every command loads this, which is why it is not wrap-ansi.
 */
export function fitted(text: string, width: number | undefined): string {
  return width ? text.replace(/.+/g, (line) => fittedLine(line, width)) : text;
}

function fittedLine(line: string, width: number): string {
  if (line.length <= width) return line;
  const indent = " ".repeat(INDENT.exec(line)?.[0].length ?? 0);
  const [first = "", ...pieces] = line.match(PIECE) ?? [];
  const lines = [first];
  for (const piece of pieces) {
    const last = lines.pop() as string;
    lines.push(...(last.length + piece.length <= width ? [last + piece] : [last, indent + piece.trimStart()]));
  }
  return lines.join("\n");
}
