import { text as streamText } from "node:stream/consumers";
import { type Catalogue, findEntry, toolOf, toolsOf, withEntry } from "../../catalogue/catalogue.ts";
import { parseJsonc } from "../../catalogue/json-file.ts";
import { mergeShapes, sampledValue, shapeOf } from "../../catalogue/sample.ts";
import { type StrangeKey, strangeKeys, withoutKeys } from "../../catalogue/sample-keys.ts";
import { readCatalogue } from "../../catalogue/stored.ts";
import { changeCatalogue } from "../../catalogue/stored-changes.ts";
import { Toolbox } from "../../catalogue/toolbox.ts";
import { isRecord } from "../../data/json.ts";
import { askText, pickMany } from "../../dialog/dialog.ts";
import { resultValue } from "../../gate/result-value.ts";
import { EXIT, Problem } from "../../problem.ts";
import { resultFieldsOf } from "../../spec/fields.ts";
import type { JsonSchema, Tool } from "../../spec/tool.ts";
import { readText } from "../../store/files.ts";
import { oneLine } from "../../text/printable.ts";
import { type CommonFlags, canPrompt } from "../output.ts";
import { printChange } from "./tools-news.ts";

const MAX_MEGABYTES = 10;
const MOST_NAMED = 20;
const KEEP = "If one is a field, sample again with --keep FIELD.";
const ANOTHER = "Give a result with a record in it.";

interface SampleFlags extends CommonFlags {
  args?: string;
  result?: string;
  keep?: string[];
  forget?: boolean;
  timeout: number;
}

interface Learnt {
  shape: JsonSchema;
  /** Keys that may be names. They are shown, and never stored. */
  leftOut: string[];
}

export async function sample(name: string, flags: SampleFlags): Promise<void> {
  const stored = readCatalogue();
  const tool = toolOf(findEntry(stored, name).entry);
  const { shape, leftOut = [] }: Partial<Learnt> = flags.forget ? {} : await learn(tool, stored, flags);
  const change = changeCatalogue((catalogue) => {
    const { entry } = findEntry(catalogue, name);
    return withEntry(catalogue, { ...entry, sample: shape && mergeShapes(toolOf(entry).outputSchema ?? {}, shape) });
  });
  const fields = resultFieldsOf(toolOf(findEntry(change.after, name).entry))
    .filter(({ type }) => type !== "other")
    .map(({ path, type, list }) => ({ path, type, list }));
  const lines = [
    `${flags.forget ? `Forgot the samples of ${tool.name}. ` : ""}Rules can name ${fields.length} of the fields that ${tool.name} returns. No value is stored.`,
    ...fields.map(({ path, type, list }) => `  ${path || "the whole result"}: ${type}${list ? ", several" : ""}`),
    ...(leftOut.length > 0 ? [`${leftOutInWords(leftOut)} ${KEEP}`] : []),
  ];
  printChange(change, flags, { data: { tool: tool.name, fields, leftOut }, lines, next: "sayback new" });
}

async function learn(tool: Tool, catalogue: Catalogue, flags: SampleFlags): Promise<Learnt> {
  const args = flags.args === undefined ? undefined : parseJsonc(flags.args, "--args");
  if (args !== undefined && !isRecord(args)) throw new Problem("--args is not a JSON object.", "For none, give '{}'.");
  const value = args ? await call(tool, args, catalogue, flags.timeout) : await pasted(tool, flags);
  const whole = shapeOf(value, Object.values(args ?? {}).flat());
  const known = tool.outputSchema?.type;
  if (known && whole.type && ![known].flat().includes(whole.type)) {
    const next = `Check that it came from ${tool.name}. To start again, use --forget.`;
    throw new Problem(`That result is of type ${whole.type}, and the tool's are of type ${known}.`, next);
  }
  const leftOut = await possibleNames(strangeKeys(whole, tool, toolsOf(catalogue)), flags);
  const shape = withoutKeys(whole, new Set(leftOut));
  if (resultFieldsOf({ ...tool, outputSchema: shape }).some(({ type }) => type !== "other")) return { shape, leftOut };
  if (leftOut.length > 0) throw new Problem(`Nothing was learnt. ${leftOutInWords(leftOut)}`, KEEP);
  throw new Problem("That result is empty or is keyed by ids, so it has no field that a rule could name.", ANOTHER);
}

/** Nothing in a key tells a field from a person, so an operator who is there has the last word. */
async function possibleNames(strange: StrangeKey[], flags: SampleFlags): Promise<string[]> {
  const keys = strange.map(({ key }) => key);
  let kept = strange.filter(({ key, isDoubtful }) => !isDoubtful || flags.keep?.includes(key)).map(({ key }) => key);
  if (keys.length > 0 && canPrompt(flags) && !flags.yes) {
    const { runDialog } = await import("../../ui/run-dialog.ts");
    const asking = {
      title: "Which of these are the names of fields?",
      help: "Those that are ticked go in the catalogue. Leave out a person's name, or any other data.",
      options: keys.map((key) => ({ value: key, label: key })),
      initial: kept,
    };
    kept = await runDialog(() => pickMany(asking), "en");
  }
  const fields = new Set(kept);
  return keys.filter((key) => !fields.has(key));
}

function leftOutInWords(keys: string[]): string {
  const more = keys.length > MOST_NAMED ? ` and ${keys.length - MOST_NAMED} more` : "";
  return `Left out, since they may be names and not fields: ${keys.slice(0, MOST_NAMED).join(", ")}${more}.`;
}

async function call(
  tool: Tool,
  args: Record<string, unknown>,
  catalogue: Catalogue,
  seconds: number,
): Promise<unknown> {
  if (tool.effect !== "read") {
    throw new Problem(
      `${tool.name} is classed as ${tool.effect}, and only read-only tools are called for a sample.`,
      `Give a saved result with --result. If it only reads: sayback tools classify ${tool.name} read`,
    );
  }
  const toolbox = new Toolbox(catalogue, seconds);
  const outcome = await toolbox.call(tool, args, { seconds });
  await toolbox.close();
  if ("reason" in outcome) {
    throw new Problem(outcome.reason, "Run `sayback doctor`, or give a saved result with --result.", EXIT.unavailable);
  }
  const value = resultValue(tool, outcome.reply);
  if (outcome.kind === "result") return value;
  const said = oneLine(typeof value === "string" ? value : JSON.stringify(value)).slice(0, 300);
  throw new Problem(`${tool.name} answered with an error: ${said}`, "Check --args and try again.");
}

async function pasted(tool: Tool, flags: SampleFlags): Promise<unknown> {
  const file = flags.result === "-" ? undefined : flags.result;
  const text = file === undefined ? await typed(tool, flags) : readText(file, MAX_MEGABYTES);
  const { value, isError } = sampledValue(tool, parseJsonc(text, file ?? "The result"));
  if (isError) throw new Problem("That is an error, not a result.", ANOTHER);
  return value;
}

async function typed(tool: Tool, flags: SampleFlags): Promise<string> {
  if (canPrompt(flags)) {
    const { runDialog } = await import("../../ui/run-dialog.ts");
    const title = `Paste one result of ${tool.name}, as JSON.`;
    const byCall =
      tool.effect === "read" ? " To call the tool instead, leave and add --args '{}', with its arguments inside." : "";
    return runDialog(
      () => askText({ title, help: `Only its field names and types are kept.${byCall}`, lines: "prose" }),
      "en",
    );
  }
  const text = process.stdin.isTTY ? "" : await streamText(process.stdin);
  if (text.trim() !== "") return text;
  throw new Problem("No result was given.", "Call the tool with --args JSON, or give one with --result FILE.");
}
