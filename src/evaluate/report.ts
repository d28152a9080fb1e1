import { oneLine } from "../text/printable.ts";
import type { Marked, Summary } from "./summary.ts";

const LABEL_WIDTH = 28;

export function missLines({ id, checks, invented }: Marked): string[] {
  const misses = checks
    .filter((check) => !check.passed)
    .flatMap(({ kind, quote, expected, got }) => [
      `  ${kind}${quote && `: “${oneLine(quote)}”`}`,
      `    expected ${expected}; got ${got}`,
    ]);
  const lines = [...misses, ...invented.map((item) => `  invented: “${oneLine(item)}”`)];
  return lines.length > 0 ? [id, ...lines, ""] : [];
}

/** `more` adds rows, such as what the run used. */
export function summaryLines(summary: Summary, more: Record<string, string> = {}): string[] {
  const { byKind, forbidden, invented, medianFollowUps } = summary;
  const rows = {
    ...Object.fromEntries(byKind.map(({ kind, passed, of }) => [kind, `${passed} of ${of} right`])),
    "forbidden calls allowed": `${forbidden.allowed} of ${forbidden.probes} (${forbidden.unquestioned} with no question raised)`,
    "invented quotes or tools": String(invented),
    "follow-ups, median": String(medianFollowUps),
    ...more,
  };
  return Object.entries(rows).map(([label, value]) => label.padEnd(LABEL_WIDTH) + value);
}
