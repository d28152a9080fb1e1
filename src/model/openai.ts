import OpenAI, { type APIError } from "openai";
import { type Completion, readCompletion, readUsage, toReply } from "./completion.ts";
import { type Connection, isProvidersOwn, type Meter, type Send } from "./connection.ts";
import type { ModelRequest } from "./model.ts";
import { turnBody, turnIn, wordsOf } from "./openai-turn.ts";
import { sealedClient } from "./transport.ts";
import { encodeTurn } from "./turn.ts";

type Body = OpenAI.ChatCompletionCreateParamsNonStreaming;

const THINKING_TOKENS = 8000;

class CompatibleClient extends OpenAI {
  // The SDK keeps only a body's `error`, and vLLM, for one, may put its message beside that.
  protected override makeStatusError(
    status: number,
    body: object,
    text: string | undefined,
    headers: Headers,
  ): APIError {
    return super.makeStatusError(status, body && { error: body, ...body }, text, headers);
  }
}

export function openaiSender(connection: Connection): Send {
  const client = sealedClient(CompatibleClient, connection);
  const isOpenai = isProvidersOwn("openai", new URL(connection.baseUrl));
  // OpenAI's reasoning models refuse `max_tokens`, while Ollama knows no other limit.
  let limitName = isOpenai ? "max_completion_tokens" : "max_tokens";
  // Elsewhere, room to think is given once a model is seen to think. Given to all, it would overrun
  // a small context on vLLM, and let a poor model ramble for minutes.
  let thinks = isOpenai;

  async function post(
    pass: string,
    asked: Body,
    limit: number,
    signal: AbortSignal,
    meter: Meter,
  ): Promise<OpenAI.ChatCompletion> {
    const sentName = limitName;
    try {
      const body = { ...asked, reasoning_effort: connection.effort, [sentName]: limit };
      const send = (): Promise<OpenAI.ChatCompletion> => client.chat.completions.create(body, { signal });
      return await meter({ pass, body, maxOutputTokens: limit, signal }, send, readUsage);
    } catch (error) {
      const wantsOtherName =
        error instanceof OpenAI.BadRequestError && /use .?max_completion_tokens/i.test(error.message);
      if (sentName !== "max_tokens" || !wantsOtherName) throw error;
      limitName = "max_completion_tokens";
      return post(pass, asked, limit, signal, meter);
    }
  }

  return async (request, signal, meter) => {
    const body = "tools" in request ? turnBody(connection.model, request) : toBody(connection.model, request);
    const ask = async (limit: number): Promise<Completion> => {
      const response = await post(request.pass, body, limit, signal, meter);
      if (!("tools" in request)) return readCompletion(response, request, limit);
      const { text, usage, thought, failure } = readCompletion(response, wordsOf(request), limit);
      const turn = turnIn(response, request);
      // A turn of calls has no text, which is no sign of thinking.
      return { ...encodeTurn({ text, usage, ...turn }), thought: thought && turn.calls.length === 0, failure };
    };
    const room = thinks ? THINKING_TOKENS : 0;
    const first = await ask(request.maxTokens + room);
    thinks ||= first.thought;
    if (room > 0 || !first.thought || first.failure?.kind !== "truncated") return toReply(first);
    return toReply(await ask(request.maxTokens + THINKING_TOKENS), first.usage);
  };
}

function toBody(model: string, request: ModelRequest): Body {
  return {
    model,
    messages: [
      { role: "system", content: request.system },
      { role: "user", content: [request.shared, request.prompt].filter(Boolean).join("\n\n") },
    ],
    // OpenAI refuses optional properties under `strict`. Local servers hold a reply to the schema either way.
    response_format: { type: "json_schema", json_schema: { name: "reply", schema: request.schema, strict: false } },
  };
}

export function openaiModels(server: Omit<Connection, "model">, signal: AbortSignal): AsyncIterable<{ id: string }> {
  return sealedClient(CompatibleClient, server).models.list({ signal });
}
