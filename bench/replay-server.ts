import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import type { ModelRequest } from "../src/model/model.ts";
import { digest, shortDigest } from "../src/text/digest.ts";

const FILE = new URL("recordings/replies.json", import.meta.url);
const FIRST_TOKEN_MS = 600;
const TOKENS_PER_SECOND = 80;

interface Body {
  messages: { content: string }[];
  response_format: { json_schema: { schema: unknown } };
}

export interface Call {
  /** Everything sent, in the order in which a provider reads it: schema, instructions, then the material. */
  input: string;
  reply: string;
  startedAt: number;
  endedAt: number;
}

export interface ReplayOptions {
  /** Delay each reply as a model would. */
  paced?: boolean;
  /** An OpenAI-compatible server that is asked whatever is not recorded. */
  upstream?: string;
}

const recordings: { about: string; replies: Record<string, string> } = JSON.parse(readFileSync(FILE, "utf8"));

export function saveRecordings(): void {
  const replies = Object.fromEntries(Object.entries(recordings.replies).sort());
  writeFileSync(FILE, `${JSON.stringify({ ...recordings, replies }, null, 1)}\n`);
}

export function recordedReply({ schema, system, shared, prompt }: ModelRequest): string | undefined {
  return recordings.replies[keyOf(inputOf(schema, [system, shared ? `${shared}\n\n${prompt}` : prompt]))];
}

function inputOf(schema: unknown, messages: string[]): string {
  return [JSON.stringify(schema), ...messages].join("\n");
}

function keyOf(input: string): string {
  return shortDigest(digest(input));
}

export function tokensIn(text: string): number {
  return Math.ceil(text.length / 4);
}

/** Serves the recorded replies on loopback, each only to the very request that it answered. */
export async function replayServer({ paced, upstream }: ReplayOptions = {}) {
  const calls: Call[] = [];
  const unrecorded: string[] = [];
  const server = createServer(async (request, response) => {
    const send = (status: number, body: unknown): void =>
      void response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
    const startedAt = performance.now();
    const body = (await json(request)) as Body;
    const { schema } = body.response_format.json_schema;
    const input = inputOf(
      schema,
      body.messages.map((message) => message.content),
    );
    const key = keyOf(input);
    const reply = recordings.replies[key] ?? (upstream && (await ask(upstream, body)));
    if (!reply) {
      unrecorded.push(key);
      return send(400, { error: { message: "This request is not in the recordings." } });
    }
    recordings.replies[key] = reply;
    if (paced) await sleep(FIRST_TOKEN_MS + (1000 * tokensIn(reply)) / TOKENS_PER_SECOND);
    calls.push({ input, reply, startedAt, endedAt: performance.now() });
    send(200, {
      object: "chat.completion",
      choices: [{ index: 0, message: { role: "assistant", content: reply }, finish_reason: "stop" }],
      usage: { prompt_tokens: tokensIn(input), completion_tokens: tokensIn(reply) },
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
  return {
    url,
    calls,
    unrecorded,
    env: { SAYBACK_PROVIDER: "openai", SAYBACK_MODEL: "relay", SAYBACK_BASE_URL: url },
    close(): void {
      server.closeAllConnections();
      server.close();
    },
  };
}

async function ask(upstream: string, body: Body): Promise<string | undefined> {
  const headers = { "content-type": "application/json" };
  const response = await fetch(`${upstream}/chat/completions`, { method: "POST", headers, body: JSON.stringify(body) });
  const { choices } = (await response.json()) as { choices?: { message: { content: string } }[] };
  return choices?.[0]?.message.content;
}
