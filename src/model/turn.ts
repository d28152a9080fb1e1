import stringify from "safe-stable-stringify";
import type { JsonSchema } from "../spec/tool.ts";
import type { ModelReply, ModelRequest, Usage } from "./model.ts";

export interface OfferedTool {
  name: string;
  description: string;
  inputSchema: JsonSchema;
}

export interface ToolCall {
  name: string;
  /** The model's own text, if that was not JSON. */
  args: unknown;
}

export interface Turn {
  text: string;
  calls: ToolCall[];
  /** What the provider wants back as it gave it, such as signed thinking. */
  native?: { anthropic?: unknown; openai?: unknown };
}

/** `results` answer the calls of the turn before, in order. */
export type Message =
  { role: "user"; results?: { text: string; isError: boolean }[]; text?: string } | ({ role: "assistant" } & Turn);

/** A request for a turn with tools. Thinking is signed over what precedes it: to replay a turn, only append. */
export interface TurnRequest {
  /** Names the work in recordings and messages. It is not sent. */
  pass: string;
  system: string;
  tools: OfferedTool[];
  /** Every tool that there is, offered or not, so that a call to one comes back under its real name. Not sent. */
  names: string[];
  messages: Message[];
  /** The longest reply that makes sense, not counting any thinking. */
  maxTokens: number;
}

export interface TurnReply extends Turn {
  usage: Usage;
}

/** A turn travels and is recorded as JSON text, so that retries, redaction and replay treat it as any other reply. */
export function encodeTurn({ usage, ...turn }: TurnReply): ModelReply {
  return { text: JSON.stringify(turn), usage };
}

export function decodeTurn({ text, usage }: ModelReply): TurnReply {
  return { ...(JSON.parse(text) as Turn), usage };
}

/** A request for a turn as a recording keeps it, with a line to each message. */
export function asRecorded({ pass, system, tools, messages, maxTokens }: TurnRequest): ModelRequest {
  const prompt = messages.map((message) => stringify(message)).join("\n");
  return { pass, system, prompt, schema: { tools }, maxTokens };
}
