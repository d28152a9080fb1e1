import type OpenAI from "openai";
import { isRecord } from "../data/json.ts";
import type { WireNames } from "../text/wire-names.ts";
import type { ModelRequest } from "./model.ts";
import type { Message, Turn, TurnRequest } from "./turn.ts";
import { callId, wireNames, wireSchema } from "./wire-tools.ts";

/** What compatible servers add and want back: DeepSeek's and OpenRouter's thinking, and Gemini's signatures. */
interface Native {
  reasoning_content?: unknown;
  reasoning_details?: unknown;
  extras: unknown[];
}

type Reply = OpenAI.ChatCompletionMessage & Partial<Native>;
type Call = Partial<OpenAI.ChatCompletionMessageFunctionToolCall> & { extra_content?: unknown };

export function turnBody(model: string, request: TurnRequest): OpenAI.ChatCompletionCreateParamsNonStreaming {
  const names = wireNames(request);
  return {
    model,
    messages: [
      { role: "system", content: request.system },
      ...request.messages.flatMap((message, place) => toMessages(message, place, names)),
    ],
    tools: request.tools.map(({ name, description, inputSchema }) => ({
      type: "function",
      function: { name: names.toWire(name), description, parameters: wireSchema(inputSchema) },
    })),
  };
}

/** The words that a server cannot have left out of its count, for noticing one that drops part of a prompt. */
export function wordsOf({ pass, system, messages, maxTokens }: TurnRequest): ModelRequest {
  const texts = messages.flatMap((it) => (it.role === "user" ? [it, ...(it.results ?? [])] : []));
  return { pass, system, prompt: texts.map(({ text }) => text ?? "").join("\n"), schema: {}, maxTokens };
}

/** Calls count whatever the finish reason, which some servers give as "stop". */
export function turnIn(body: OpenAI.ChatCompletion, request: TurnRequest): Omit<Turn, "text"> {
  const { fromWire } = wireNames(request);
  const { tool_calls, reasoning_content, reasoning_details } = (body.choices[0]?.message ?? {}) as Reply;
  const calls = (Array.isArray(tool_calls) ? tool_calls : []) as (Call | null)[];
  const openai: Native = { reasoning_content, reasoning_details, extras: calls.map((call) => call?.extra_content) };
  return {
    calls: calls.map((call) => ({
      name: fromWire(String(call?.function?.name ?? "")),
      args: parsed(call?.function?.arguments),
    })),
    native: { openai },
  };
}

function toMessages(message: Message, place: number, names: WireNames): OpenAI.ChatCompletionMessageParam[] {
  if (message.role === "user") {
    const results = (message.results ?? []).map(({ text }, index) => ({
      role: "tool" as const,
      tool_call_id: callId(place - 1, index),
      content: text,
    }));
    return message.text ? [...results, { role: "user", content: message.text }] : results;
  }
  const { extras = [], ...thinking } = (message.native?.openai ?? {}) as Partial<Native>;
  const calls = message.calls.map(({ name, args }, index) => ({
    id: callId(place, index),
    type: "function" as const,
    // A server that parses the history refuses all of it for one call that is not JSON.
    function: { name: names.toWire(name), arguments: JSON.stringify(isRecord(args) ? args : {}) },
    extra_content: extras[index] ?? undefined,
  }));
  return [{ role: "assistant", content: message.text, ...thinking, ...(calls.length > 0 && { tool_calls: calls }) }];
}

function parsed(args: unknown): unknown {
  if (typeof args !== "string") return args ?? {};
  try {
    return JSON.parse(args.trim() || "{}");
  } catch {
    return args;
  }
}
