import { oneLine } from "../../text/printable.ts";
import type { Language } from "../../wording/languages.ts";
import { speaker } from "../../wording/wording.ts";

const FIELDS = [
  ...(["job", "language", "starts", "when", "zone", "leftOut", "needs", "step", "if", "do", "with", "by"] as const),
  ...(["onlyIf", "finds", "until", "then", "to", "each", "from", "through", "atMost", "done"] as const),
  ...(["askFirst", "never", "meaning", "test"] as const),
];

/** One line of a body: labelled parts that a model can follow, a person can edit, and an import can read exactly. */
export type Line = Partial<Record<(typeof FIELDS)[number], string>>;

export function writeLine(line: Line, language: Language): string {
  const say = speaker(language, "briefing");
  const parts = Object.entries(line).flatMap(([field, value = ""]) => {
    const text = oneLine(value).replace(/[\\|]/g, "\\$&");
    return text === "" ? [] : [`${say(`line.${field as keyof Line}`)}: ${text}`];
  });
  return `- ${parts.join(" | ")}`;
}

/** Undefined for a line of prose. */
export function readLine(text: string, language: Language): Line | undefined {
  if (!text.startsWith("- ")) return undefined;
  const say = speaker(language, "briefing");
  const line: Line = {};
  for (const [part] of text.slice(2).matchAll(/(?:\\.|[^\\|])+/g)) {
    const field = FIELDS.find((it) => part.trim().startsWith(`${say(`line.${it}`)}: `));
    if (!field) return undefined;
    line[field] = part
      .slice(part.indexOf(": ") + 2)
      .replace(/\\([\\|])/g, "$1")
      .trim();
  }
  return Object.keys(line).length > 0 ? line : undefined;
}
