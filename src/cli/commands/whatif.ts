import * as z from "zod";
import { isRecord } from "../../data/json.ts";
import type { Args } from "../../gate/call.ts";
import { type HistoryEntry, type WhatIfAnswer, whatIf } from "../../gate/whatif.ts";
import { Problem } from "../../problem.ts";
import { parseShaped } from "../../spec/document.ts";
import type { Spec } from "../../spec/spec.ts";
import { loadAgent } from "../../store/agents.ts";
import { readText } from "../../store/files.ts";
import { speaker } from "../../wording/wording.ts";
import { type CommonFlags, printMessage, printResult } from "../output.ts";

export interface WhatifFlags extends CommonFlags {
  args?: string;
  after?: string[];
  history?: string;
}

const MAX_HISTORY_MEGABYTES = 16;
const MAX_HISTORY_CALLS = 2000;
const ARGS_EXAMPLE = `Write it like this, quotes included: --args '{"amount": 20}'`;

export async function whatifCommand(reference: string, tool: string, flags: WhatifFlags): Promise<void> {
  const { spec } = loadAgent(reference);
  const args = parseArgs(flags.args ?? "{}");
  const history = flags.history === undefined ? [] : readHistory(flags.history);
  const answer = whatIf(spec, { tool, args, after: flags.after, history });
  const { verdict, reason } = answer;
  printResult(flags, { verdict, reason }, await fitted(reason));
  for (const hint of hints(spec, tool, answer)) printMessage(hint);
  printMessage(speaker(spec.language, "gate")("next", { agent: reference }));
}

/** What measures text is slow to load, so only a terminal pays for it. */
async function fitted(text: string): Promise<string> {
  if (!process.stdout.isTTY) return text;
  const { hanging } = await import("../../readback/text.ts");
  return hanging(text, process.stdout.columns);
}

function parseArgs(text: string): Args {
  let args: unknown;
  try {
    args = JSON.parse(text);
  } catch (error) {
    throw new Problem(`--args is not JSON: ${(error as Error).message}.`, ARGS_EXAMPLE);
  }
  if (isRecord(args)) return args;
  throw new Problem("--args must be a JSON object, with a name for each argument.", ARGS_EXAMPLE);
}

function readHistory(file: string): HistoryEntry[] {
  const error = "this must be a list of calls, each as {tool, args, result}";
  const args = z.record(z.string(), z.unknown(), "this must be an object, with a name for each argument");
  const entry = z.strictObject({ tool: z.string(), args: args.optional(), result: z.unknown().optional() }, error);
  const calls = z.array(entry, error).max(MAX_HISTORY_CALLS, `this is over the limit of ${MAX_HISTORY_CALLS} calls`);
  return parseShaped(readText(file, MAX_HISTORY_MEGABYTES), file, calls);
}

/** What whoever typed the command needs in order to ask it rightly, in the names that they must type. */
function hints(spec: Spec, tool: string, { causes, leftOut }: WhatIfAnswer): string[] {
  const names = spec.tools.map(({ name }) => name);
  const details = causes.flatMap((cause) => {
    if (cause.kind === "arguments") return `--args: ${cause.fault.detail}`;
    if (cause.kind === "error") return cause.detail;
    const doubts = cause.kind === "rule" ? cause.doubts : [];
    return doubts.flatMap((it) => ("tools" in it && it.kind !== "conflictingResults" ? resultHint(it.tools) : []));
  });
  return [
    ...new Set(details),
    ...leftOut.map((name) => `The earlier call to "${name}" was left out: this agent has no such tool.`),
    ...(leftOut.length > 0 || !names.includes(tool) ? [`Its tools are: ${names.join(", ") || "none"}.`] : []),
  ];
}

function resultHint(tools: string[]): string {
  return `To say what ${tools.join(" or ")} gave, use --history FILE.`;
}
