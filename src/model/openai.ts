import OpenAI, { type APIError } from "openai";
import { type Completion, readCompletion, toReply } from "./completion.ts";
import { type Connection, isProvidersOwn, type Send } from "./connection.ts";
import type { ModelRequest } from "./model.ts";
import { sealedClient } from "./transport.ts";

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

  async function ask(request: ModelRequest, limit: number, signal: AbortSignal): Promise<Completion> {
    const sentName = limitName;
    try {
      const body = { ...toBody(connection.model, request), [sentName]: limit };
      return readCompletion(await client.chat.completions.create(body, { signal }), request, limit);
    } catch (error) {
      const wantsOtherName =
        error instanceof OpenAI.BadRequestError && /use .?max_completion_tokens/i.test(error.message);
      if (sentName !== "max_tokens" || !wantsOtherName) throw error;
      limitName = "max_completion_tokens";
      return ask(request, limit, signal);
    }
  }

  return async (request, signal) => {
    const room = thinks ? THINKING_TOKENS : 0;
    const first = await ask(request, request.maxTokens + room, signal);
    thinks ||= first.thought;
    if (room > 0 || !first.thought || first.failure?.kind !== "truncated") return toReply(first);
    return toReply(await ask(request, request.maxTokens + THINKING_TOKENS, signal), first.usage);
  };
}

function toBody(model: string, request: ModelRequest): OpenAI.ChatCompletionCreateParamsNonStreaming {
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
