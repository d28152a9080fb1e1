import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { onTestFinished } from "vitest";

export interface SeenRequest {
  provider: "anthropic" | "openai";
  path: string;
  headers: Record<string, string>;
  // biome-ignore lint/suspicious/noExplicitAny: whatever the SDK sent
  body: any;
  system: string;
  /** The user's message: `shared`, then `prompt`. */
  prompt: string;
  schema: Record<string, unknown>;
  /** The names of the tools offered, as sent. */
  tools: string[];
  /** The text of every user message and tool result, oldest first. */
  told: string[];
  /** Settles when the response ends or the client hangs up. */
  closed: Promise<unknown>;
}

export interface Script {
  text?: string;
  /** In place of `text`: a value to send as JSON. */
  json?: unknown;
  /** Tool calls. With OpenAI, `args` that are a string are sent as they are. */
  calls?: { name: string; args?: unknown }[];
  /** Thinking that comes before the reply, signed where the protocol signs it. */
  thinking?: string;
  /** "refused" and "truncated" are said each protocol's way. Anything else is sent as it is. */
  stop?: string;
  usage?: { input: number; output: number };
  /** Other than 200, the body is an error that says `text`. */
  status?: number;
  headers?: Record<string, string>;
  /** The whole body, as it is. */
  raw?: string | object;
  delayMs?: number;
  /** Never answer, or never finish the body. */
  hang?: boolean | "midway";
  /** Break the connection, at once or during the body. */
  drop?: boolean | "midway";
}

type Handler = (request: SeenRequest, index: number) => Script | string | Promise<Script | string>;

const STOPS = {
  anthropic: { done: "end_turn", called: "tool_use", refused: "refusal", truncated: "max_tokens" },
  openai: { done: "stop", called: "tool_calls", refused: "content_filter", truncated: "length" },
};

/** A scripted model on loopback that speaks both protocols, until the test ends. A string is a reply's text. */
export async function modelServer(handler: Handler) {
  const requests: SeenRequest[] = [];
  const server = createServer(async (incoming, response) => {
    const closed = once(response, "close");
    const body = await json(incoming).catch(() => undefined);
    if (!body) return response.writeHead(400).end();
    const request = { ...describe(incoming, body), closed };
    const scripted = await handler(request, requests.push(request) - 1);
    const script = typeof scripted === "string" ? { text: scripted } : scripted;
    if (script.delayMs) await sleep(script.delayMs);
    if (script.hang === true) return;
    if (script.drop === true) return response.destroy();

    const reply = script.raw ?? replyBody(request, script);
    const text = typeof reply === "string" ? reply : JSON.stringify(reply);
    response.writeHead(script.status ?? 200, { "content-type": "application/json", ...script.headers });
    if (script.hang || script.drop) response.write(text.slice(0, 10), () => script.drop && response.destroy());
    else response.end(text);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${server.address().port}/v1`;

  async function close() {
    server.closeAllConnections();
    await new Promise((resolve) => server.close(resolve));
  }
  onTestFinished(close);

  /** The variables that point Sayback here. */
  const env = (provider = "openai") => ({
    SAYBACK_PROVIDER: provider,
    SAYBACK_MODEL: "scripted",
    SAYBACK_BASE_URL: url,
  });
  return { url, requests, env, close };
}

function describe({ url: path, headers }, body) {
  const textOf = (content) => (Array.isArray(content) ? content.map((block) => block.text).join("\n\n") : content);
  const said = (role) => textOf(body.messages.find((message) => message.role === role)?.content);
  return {
    provider: path.endsWith("/messages") ? "anthropic" : "openai",
    path,
    headers,
    body,
    system: textOf(body.system) ?? said("system"),
    prompt: said("user"),
    schema: (body.output_config?.format ?? body.response_format?.json_schema)?.schema,
    tools: (body.tools ?? []).map((tool) => (tool.function ?? tool).name),
    told: body.messages
      .filter(({ role }) => role === "user" || role === "tool")
      .flatMap(({ content }) => (Array.isArray(content) ? content.map((it) => it.text ?? it.content) : content)),
  };
}

function replyBody({ provider, body, system, told }, script) {
  const text = script.text ?? JSON.stringify(script.json) ?? "";
  if ((script.status ?? 200) !== 200)
    return { type: "error", error: { type: "api_error", message: text || "Scripted." } };

  const { input, output } = script.usage ?? {
    input: Math.ceil(`${system}${told.join("\n\n")}`.length / 3),
    output: script.stop === "truncated" ? (body.max_tokens ?? body.max_completion_tokens) : Math.ceil(text.length / 3),
  };
  const { calls = [], thinking } = script;
  const stop = STOPS[provider][script.stop ?? (calls.length > 0 ? "called" : "done")] ?? script.stop;
  if (provider === "anthropic") {
    const usage = { input_tokens: input, output_tokens: output };
    const content = [
      ...(thinking ? [{ type: "thinking", thinking, signature: randomUUID() }] : []),
      ...(text || calls.length === 0 ? [{ type: "text", text }] : []),
      ...calls.map(({ name, args = {} }) => ({ type: "tool_use", id: `toolu_${randomUUID()}`, name, input: args })),
    ];
    return { type: "message", role: "assistant", content, stop_reason: stop, usage };
  }
  const tool_calls = calls.map(({ name, args = {} }) => ({
    id: `call_${randomUUID()}`,
    type: "function",
    function: { name, arguments: typeof args === "string" ? args : JSON.stringify(args) },
  }));
  const said = calls.length > 0 ? { content: text || null, tool_calls } : { content: text };
  const choice = {
    index: 0,
    message: { role: "assistant", ...said, reasoning_content: thinking },
    finish_reason: stop,
  };
  return { object: "chat.completion", choices: [choice], usage: { prompt_tokens: input, completion_tokens: output } };
}
