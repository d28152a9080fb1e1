import { isDeeperThan, isRecord } from "../../data/json.ts";
import { oneLine } from "../../text/printable.ts";
import type { Say } from "../../wording/wording.ts";
import { caseSchema } from "../case.ts";
import type { Entry, Fields } from "./reading.ts";

const MAX_DEPTH = 64;
const MAX_LINE_MEGABYTES = 2;
const CASE_PARTS = ["results", "answers", "decisions", "earlier"];

/** A value to a line, or one list of them, in which a value's place stands for its line. */
export function entriesOfJson(text: string, say: Say<"rehearsal">): Entry[] {
  const lines = text.split("\n");
  const whole = parsed(text);
  if (whole !== undefined) return [whole].flat().map((value, index) => entryOf(value, index + 1, say));
  return lines.flatMap((source, index): Entry[] => {
    const line = index + 1;
    if (source.length > MAX_LINE_MEGABYTES * 1024 * 1024) return [{ line, why: say("row.tooLong") }];
    return source.trim() ? [entryOf(parsed(source), line, say)] : [];
  });
}

/** An object is a whole case if it has a case's parts, and otherwise a row of an export. */
function entryOf(value: unknown, line: number, say: Say<"rehearsal">): Entry {
  if (typeof value === "string") return { line, case: { input: value } };
  if (!isRecord(value)) return { line, why: say("row.unread") };
  if (isDeeperThan(value, MAX_DEPTH)) return { line, why: say("row.tooDeep") };
  const keys = Object.keys(value);
  const isCase = keys.some((key) => CASE_PARTS.includes(key)) || keys.every((key) => key in caseSchema.shape);
  if (!("input" in value && isCase)) {
    const fields: Fields = Object.entries(value).map(([name, part]) => [name.trim(), asText(part).trim()]);
    return { line, fields };
  }
  const given = Object.entries({ ...value, input: asText(value.input) }).filter(([, part]) => part !== null);
  const { data, error } = caseSchema.safeParse(Object.fromEntries(given));
  if (data) return { line, case: data };
  const [issue] = error.issues;
  const path = [...(issue?.path ?? []), ...(issue?.code === "unrecognized_keys" ? issue.keys.slice(0, 1) : [])];
  return { line, why: say("row.part", { part: oneLine(path.join(".")) }) };
}

function asText(value: unknown): string {
  return typeof value === "object" && value !== null ? JSON.stringify(value) : String(value ?? "");
}

function parsed(text: string): unknown {
  try {
    // A long id would lose its last digits as a number.
    return JSON.parse(text.replace(/"(?:[^"\\]+|\\.)*"?|(?<![\d.eE+-])(\d{16,})(?![\d.eE])/g, keepingDigits));
  } catch {
    return undefined;
  }
}

function keepingDigits(token: string, digits?: string): string {
  return digits ? `"${digits}"` : token;
}
