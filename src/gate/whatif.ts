import { isRecord } from "../data/json.ts";
import { everOpenTools } from "../spec/open-tools.ts";
import type { Spec } from "../spec/spec.ts";
import type { Tool } from "../spec/tool.ts";
import type { Args, PastCall } from "./call.ts";
import { type Judgement, judge, type Situation } from "./judge.ts";
import { type Gate, prepareGate } from "./prepare.ts";
import { reasonFor } from "./reason.ts";
import { resultValue, type ToolReply } from "./result-value.ts";
import { type Tallies, totalAmong } from "./tallies.ts";

/** An earlier successful call. `result` is the value itself, the tool's text, or its whole MCP reply. */
export interface HistoryEntry {
  tool: string;
  args?: Args;
  result?: unknown;
}

export interface WhatIf {
  tool: string;
  args?: Args;
  /** Tools already called about the same thing, with unknown amounts and results. They come before `history`. */
  after?: string[];
  history?: HistoryEntry[];
}

export interface WhatIfAnswer extends Judgement {
  reason: string;
  /** Tools named as earlier calls that this agent does not have, and so cannot have called. */
  leftOut: string[];
}

/** What a fully Autonomous agent would do with a call, at a point where the tool is open. */
export function whatIf(spec: Spec, question: WhatIf): WhatIfAnswer {
  const { tool, args = {} } = question;
  const { gate, situation, leftOut } = supposing(spec, question);
  const judgement = judge(gate, { tool, args }, situation);
  return { ...judgement, reason: reasonFor(spec, tool, judgement), leftOut };
}

/** The gate, and the situation in which a what-if's call comes to it. */
export function supposing(
  spec: Spec,
  { after = [], history = [] }: WhatIf,
): { gate: Gate; situation: Situation; leftOut: string[] } {
  const gate = prepareGate(spec);
  const entries: HistoryEntry[] = [
    ...after.map((name) => ({ tool: name })),
    ...history.map((it) => ({ args: {}, ...it })),
  ];
  const earlier = entries.flatMap((entry) => {
    const gated = gate.get(entry.tool);
    return gated ? pastCall(gated.tool, entry) : [];
  });
  const leftOut = [...new Set(entries.map((entry) => entry.tool))].filter((name) => !gate.has(name));
  const tallies: Tallies = (query) => totalAmong(gate, earlier, query);
  return { gate, situation: { open: everOpenTools(spec), earlier, tallies, stage: "autonomous" }, leftOut };
}

function pastCall(tool: Tool, { args, result }: HistoryEntry): PastCall {
  const reply = typeof result === "string" ? { content: [{ type: "text", text: result }] } : result;
  if (!isReply(reply)) return { tool: tool.name, args, outcome: "succeeded", result };
  return { tool: tool.name, args, outcome: reply.isError ? "failed" : "succeeded", result: resultValue(tool, reply) };
}

const REPLY_KEYS = ["content", "structuredContent", "isError", "_meta"];

function isReply(value: unknown): value is ToolReply & { isError?: unknown } {
  if (!isRecord(value) || !Object.keys(value).every((key) => REPLY_KEYS.includes(key))) return false;
  if (value.content === undefined) return "structuredContent" in value;
  return Array.isArray(value.content) && value.content.every((block) => isRecord(block) && "type" in block);
}
