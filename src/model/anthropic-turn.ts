import type Anthropic from "@anthropic-ai/sdk";
import { isRecord } from "../data/json.ts";
import type { WireNames } from "../text/wire-names.ts";
import type { Message, Turn, TurnRequest } from "./turn.ts";
import { callId, wireNames, wireSchema } from "./wire-tools.ts";

type Parts = Pick<Anthropic.MessageCreateParamsNonStreaming, "system" | "tools" | "messages" | "cache_control">;

/** The tools and instructions are cached for every case at this step, and the exchange so far for its next turn. */
export function turnParts(request: TurnRequest): Parts {
  const names = wireNames(request);
  const contents: Anthropic.ContentBlockParam[][] = [];
  for (const [place, message] of request.messages.entries()) {
    contents.push(
      message.role === "user" ? userBlocks(message, contents.at(-1) ?? []) : assistantBlocks(message, place, names),
    );
  }
  return {
    system: [{ type: "text", text: request.system, cache_control: { type: "ephemeral" } }],
    tools: request.tools.map(({ name, description, inputSchema }) => ({
      name: names.toWire(name),
      description,
      input_schema: wireSchema(inputSchema),
    })),
    messages: request.messages.map(({ role }, place) => ({ role, content: contents[place] ?? [] })),
    cache_control: { type: "ephemeral" },
  };
}

export function turnIn({ content }: Anthropic.Message, request: TurnRequest): Omit<Turn, "text"> {
  const { fromWire } = wireNames(request);
  const uses = content.filter((block) => block.type === "tool_use");
  return {
    calls: uses.map(({ name, input }) => ({ name: fromWire(String(name)), args: input ?? {} })),
    native: { anthropic: content },
  };
}

function assistantBlocks(
  { text, calls, native }: Turn,
  place: number,
  names: WireNames,
): Anthropic.ContentBlockParam[] {
  // The API writes blank text blocks, and refuses to be sent one.
  const hasContent = (block: Anthropic.ContentBlockParam): boolean => block.type !== "text" || !!block.text.trim();
  const blocks = (native?.anthropic as Anthropic.ContentBlockParam[] | undefined) ?? [
    { type: "text", text },
    ...calls.map(({ name, args }, index) => ({
      type: "tool_use" as const,
      id: callId(place, index),
      name: names.toWire(name),
      input: isRecord(args) ? args : {},
    })),
  ];
  return blocks.filter(hasContent);
}

function userBlocks(
  { results = [], text }: Extract<Message, { role: "user" }>,
  before: Anthropic.ContentBlockParam[],
): Anthropic.ContentBlockParam[] {
  const uses = before.filter((block) => block.type === "tool_use");
  return [
    ...results.map((result, index) => ({
      type: "tool_result" as const,
      tool_use_id: uses[index]?.id ?? "",
      content: result.text,
      is_error: result.isError,
    })),
    ...(text ? [{ type: "text" as const, text }] : []),
  ];
}
