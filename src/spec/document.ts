import { load } from "js-yaml";
import { type Document, isNode, LineCounter, parseDocument } from "yaml";
import type * as z from "zod";
import { Problem } from "../problem.ts";
import type { Fault } from "./faults.ts";

const MAX_FAULTS_SHOWN = 5;
const NEXT = "Correct the file and try again.";
/** What comes with text pasted from a chat or a web page, which the parser's own words would not point to. */
const PASTING_FAULTS: [RegExp, string][] = [
  [/^\s*```/, "take out the ``` lines round the text"],
  [/^\s*\/\//, "take out this comment, or begin it with #"],
  [/(^\s*|:)\u00a0/, "there is a non-breaking space here; type an ordinary one in its place"],
];

/** Reads YAML or JSON of a given shape. Whatever is wrong is reported with the file's name and line. */
export function parseShaped<T>(text: string, file: string, shape: z.ZodType<T>, check?: (value: T) => Fault[]): T {
  const parsed = shape.safeParse(parseValue(text, file), { error: plainMessage, jitless: true });
  const faults = parsed.success ? (check?.(parsed.data) ?? []) : parsed.error.issues.map(toFault);
  if (parsed.success && faults.length === 0) return parsed.data;

  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter });
  const lines = faults.slice(0, MAX_FAULTS_SHOWN).map(({ path, message }) => {
    const { line } = lineCounter.linePos(offsetOf(document, path));
    return `${file}, line ${line}: ${path.length > 0 ? `${path.join(".")}: ` : ""}${message}`;
  });
  throw new Problem(lines.join("\n"), NEXT);
}

function parseValue(text: string, file: string): unknown {
  const value = quickly(text);
  if (value !== undefined && value !== null) return value;
  const document = parseDocument(text);
  const [error] = document.errors;
  if (error) {
    const line = error.linePos?.[0].line ?? 1;
    const source = text.split("\n", line).at(-1) ?? "";
    const reason = PASTING_FAULTS.find(([sign]) => sign.test(source))?.[1] ?? error.message.split(" at line ")[0];
    throw new Problem(`${file}, line ${line}: ${reason}`, NEXT);
  }
  if (document.contents === null) throw new Problem(`${file} is empty.`, "Check that it is the file you meant.");
  return toValue(document, file);
}

/** Reads a plain, sound file many times faster than `yaml`, which is left to explain faults and to bound aliases. */
function quickly(text: string): unknown {
  for (const read of [JSON.parse, (yaml: string): unknown => load(yaml, { maxAliases: 0 })]) {
    try {
      return read(text);
    } catch {
      // The next reader may do better.
    }
  }
}

function toValue(document: Document, file: string): unknown {
  try {
    return document.toJS();
  } catch (error) {
    throw new Problem(`${file}: ${(error as Error).message}`, NEXT);
  }
}

function plainMessage(issue: z.core.$ZodRawIssue): string | undefined {
  const { input } = issue;
  if (input === undefined) return "this is missing";
  const wantsNumber =
    issue.code === "invalid_value" ? typeof issue.values[0] === "number" : issue.expected === "number";
  const isQuoted = wantsNumber && typeof input === "string" && /^-?\d+(\.\d+)?$/.test(input);
  return isQuoted ? "write this number without quotes" : undefined;
}

function toFault(issue: z.core.$ZodIssue): Fault {
  if (issue.code !== "unrecognized_keys") return issue;
  return { path: [...issue.path, issue.keys[0] ?? ""], message: "Sayback does not know this key" };
}

function offsetOf(document: Document, path: PropertyKey[]): number {
  for (let depth = path.length; depth > 0; depth--) {
    const node = document.getIn(path.slice(0, depth), true);
    if (isNode(node) && node.range) return node.range[0];
  }
  return 0;
}
