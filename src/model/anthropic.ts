import Anthropic from "@anthropic-ai/sdk";
import { transformJSONSchema } from "@anthropic-ai/sdk/lib/transform-json-schema";
import { turnIn, turnParts } from "./anthropic-turn.ts";
import type { Connection, Meter, Send } from "./connection.ts";
import { notACompletion } from "./failures.ts";
import { type FailureKind, ModelFailure, type ModelReply, type ModelRequest, type Usage } from "./model.ts";
import { sealedClient } from "./transport.ts";
import { encodeTurn, type TurnRequest } from "./turn.ts";

type Body = Anthropic.MessageCreateParamsNonStreaming;

const THINKING_TOKENS = 8000;
/** The models that answer 400 to an effort. */
const TAKES_NO_EFFORT = /claude-(3|haiku-4|sonnet-4-[05]|opus-4-[01]|(sonnet|opus)-4-\d{8})/;

const KIND_BY_STOP: Partial<Record<Anthropic.StopReason, FailureKind>> = {
  refusal: "refused",
  max_tokens: "truncated",
  model_context_window_exceeded: "tooLong",
};

export function anthropicSender(connection: Connection): Send {
  const client = sealedClient(Anthropic, connection);
  // Not `parse()`, which throws away the stop reason and the usage of a reply that it cannot read.
  const post = (pass: string, body: Body, signal: AbortSignal, meter: Meter): Promise<Anthropic.Message> =>
    meter(
      { pass, body, maxOutputTokens: body.max_tokens, signal },
      () => client.messages.create(body, { signal }),
      (message) => readUsage(message?.usage),
    );
  return async (request, signal, meter) => {
    const message = await post(request.pass, toBody(connection, request), signal, meter);
    if (!("tools" in request)) return readMessage(message, ["end_turn"]);
    return encodeTurn({ ...readMessage(message, ["end_turn", "tool_use"]), ...turnIn(message, request) });
  };
}

function toBody({ model, effort = "low" }: Connection, request: ModelRequest | TurnRequest): Body {
  const common = { model, max_tokens: request.maxTokens + THINKING_TOKENS };
  const thinking = { effort: TAKES_NO_EFFORT.test(model) ? undefined : effort };
  if ("tools" in request) return { ...common, ...turnParts(request), output_config: thinking };
  const content: Anthropic.TextBlockParam[] = [
    { type: "text", text: request.shared ?? "", cache_control: { type: "ephemeral" } },
    { type: "text", text: request.prompt },
  ];
  return {
    ...common,
    system: request.system,
    messages: [{ role: "user", content: content.filter((block) => block.text.trim()) }],
    output_config: {
      format: { type: "json_schema", schema: transformJSONSchema(request.schema) },
      ...thinking,
    },
  };
}

function readMessage(message: Anthropic.Message | undefined, endings: Anthropic.StopReason[]): ModelReply {
  if (!Array.isArray(message?.content) || !message.content.every(Boolean)) throw notACompletion(message);
  const usage = readUsage(message.usage);
  const stop = message.stop_reason ?? "end_turn";
  if (!endings.includes(stop)) {
    throw new ModelFailure(KIND_BY_STOP[stop] ?? "invalid", message.stop_details?.explanation ?? stop, usage);
  }
  return { text: message.content.map((block) => (block.type === "text" ? block.text : "")).join(""), usage };
}

function readUsage(usage: Anthropic.Usage | undefined): Usage {
  const cacheReadTokens = usage?.cache_read_input_tokens ?? 0;
  const cacheWriteTokens = usage?.cache_creation_input_tokens ?? 0;
  return {
    inputTokens: (usage?.input_tokens ?? 0) + cacheReadTokens + cacheWriteTokens,
    outputTokens: usage?.output_tokens ?? 0,
    ...(cacheReadTokens > 0 && { cacheReadTokens }),
    ...(cacheWriteTokens > 0 && { cacheWriteTokens }),
  };
}

export function anthropicModels(server: Omit<Connection, "model">, signal: AbortSignal): AsyncIterable<{ id: string }> {
  return sealedClient(Anthropic, server).models.list({ limit: 1000 }, { signal });
}
