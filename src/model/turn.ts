import type { JsonSchema } from "../spec/tool.ts";
import type { Usage } from "./model.ts";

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
