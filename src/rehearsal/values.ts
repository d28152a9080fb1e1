import { isRecord } from "../data/json.ts";
import { fieldInWords } from "../readback/tool-words.ts";
import { excerpt } from "../text/shorten.ts";
import type { Say } from "../wording/wording.ts";

const MAX_DEPTH = 6;

/** Any JSON value as an author would jot it down, on one line. */
export function valueInWords(say: Say<"story">, value: unknown, maxLength: number): string {
  const words = (part: unknown, depth: number): string => {
    if (typeof part === "boolean") return say(part ? "yes" : "no");
    if (typeof part !== "object" && part !== undefined) return String(part) || say("nothing");
    if (depth > MAX_DEPTH) return "…";
    const parts = isRecord(part)
      ? Object.entries(part).map(([name, inner]) => `${fieldInWords(name)}: ${words(inner, depth + 1)}`)
      : ((part ?? []) as unknown[]).map((inner) => words(inner, depth + 1));
    const joined = parts.join(isRecord(part) ? "; " : ", ") || say("nothing");
    return isRecord(part) && depth > 0 ? `(${joined})` : joined;
  };
  return excerpt(words(value, 0), maxLength);
}
