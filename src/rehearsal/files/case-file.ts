import { extname } from "node:path";
import { Problem } from "../../problem.ts";
import { readText } from "../../store/files.ts";
import { fold } from "../../text/fold.ts";
import { oneLine, withPlainLineEnds } from "../../text/printable.ts";
import type { Say } from "../../wording/wording.ts";
import type { Case } from "../case.ts";
import { rowsOfCsv } from "./csv.ts";
import { entriesOfJson } from "./jsonl.ts";
import { type BadRow, type Entry, entriesOfTable, type Fields } from "./reading.ts";

const MAX_MEGABYTES = 64;
const MAX_CASES = 50_000;
/** Around a whole file that was copied from a chat. */
const CODE_FENCE = /^```\w*(\n.*\n)```\s*$/s;
/** As much as an agent is shown of what came in. */
export const MAX_INPUT_LENGTH = 60_000;

export interface CaseFile {
  cases: Case[];
  badRows: BadRow[];
  /** Those that the agent is shown, if the cases are rows of an export. */
  columns: string[];
  /** The one that was read, if it was picked from several. */
  sheet?: string;
}

export async function readCaseFile(
  path: string,
  { columns: wanted, sheet: named }: { columns?: string[]; sheet?: string },
  say: Say<"rehearsal">,
): Promise<CaseFile> {
  const { entries, sheet } = await entriesOf(path, named, say);
  const rows = entries.flatMap((entry) => ("fields" in entry ? [entry.fields] : []));
  const present = new Set(rows.flatMap((fields) => fields.flatMap(([name, value]) => (value ? name : []))));
  const missing = wanted?.find((name) => ![...present].some((other) => fold(other) === fold(name)));
  if (missing !== undefined) {
    const names = oneLine([...present].join(", "));
    throw new Problem(say("file.noColumn", { path, name: oneLine(missing) }), say("file.noColumn.next", { names }));
  }
  const columns = [...present].filter((name) => wanted?.some((other) => fold(other) === fold(name)) ?? true);
  const file: CaseFile = { cases: [], badRows: [], columns, sheet };
  const shown = new Set(columns);
  for (const entry of entries) {
    const { line } = entry;
    const one = "fields" in entry ? { input: inputOf(entry.fields, shown) } : "case" in entry && entry.case;
    if (!one) file.badRows.push(entry as BadRow);
    else if (one.input.length > MAX_INPUT_LENGTH) file.badRows.push({ line, why: say("row.tooLong") });
    else if ("fields" in entry && !one.input) file.badRows.push({ line, why: say("row.empty") });
    else file.cases.push(one);
  }
  if (file.cases.length <= MAX_CASES) return file;
  throw new Problem(say("file.tooMany", { path, most: MAX_CASES }), say("file.tooMany.next"));
}

async function entriesOf(
  path: string,
  sheet: string | undefined,
  say: Say<"rehearsal">,
): Promise<{ entries: Entry[]; sheet?: string }> {
  const kind = extname(path).toLowerCase();
  if ([".xlsx", ".xlsm", ".xls", ".ods", ".numbers"].includes(kind)) {
    const read = await (await import("./xlsx.ts")).rowsOfXlsx(path, sheet, say);
    return { entries: entriesOfTable(read.rows, say), sheet: read.sheet };
  }
  const text = withPlainLineEnds(readText(path, MAX_MEGABYTES)).replace(CODE_FENCE, "$1");
  const isJson = [".jsonl", ".ndjson", ".json"].includes(kind) || /^\s*\{\s*"/.test(text);
  return { entries: isJson ? entriesOfJson(text, say) : entriesOfTable(rowsOfCsv(text, say), say) };
}

/** Values stay as they are spelt: the agent reads them as it would the real thing. */
function inputOf(fields: Fields, shown: Set<string>): string {
  const given = fields.filter(([name, value]) => value && shown.has(name));
  return given.map(([name, value]) => (shown.size > 1 ? `${name}: ${value}` : value)).join("\n");
}
