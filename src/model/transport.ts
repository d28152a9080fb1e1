import { Agent, type RequestInit as UndiciInit, fetch as undiciFetch } from "undici";
import type { Connection } from "./connection.ts";
import { BrokenConnection } from "./failures.ts";

const CONNECT_TIMEOUT_MS = 4000;
const MAX_RESPONSE_BYTES = 16 * 1024 * 1024;

// Node's own fetch would give up on a slow model after five minutes. Each try has its own deadline instead.
const dispatcher = new Agent({
  connect: { timeout: CONNECT_TIMEOUT_MS },
  headersTimeout: 0,
  bodyTimeout: 0,
  maxResponseSize: MAX_RESPONSE_BYTES,
});

interface ClientOptions {
  baseURL: string;
  apiKey: string;
  defaultHeaders: Record<string, null>;
  fetch: typeof fetch;
  timeout: number;
  maxRetries: number;
  logLevel: "off";
}

/** Either SDK's client, knowing nothing but the connection. */
export function sealedClient<C>(
  Client: new (options: ClientOptions) => C,
  { baseUrl, key, timeoutMs }: Omit<Connection, "model">,
): C {
  // Both read the environment as they are constructed, and no option turns off their *_CUSTOM_HEADERS.
  const { env } = process;
  process.env = {};
  try {
    return new Client({
      baseURL: baseUrl,
      // Both insist on a key, and both leave out a header that is null.
      apiKey: key ?? "none",
      defaultHeaders: key ? {} : { Authorization: null },
      fetch: fetchWhole,
      // Their retries repeat a timeout and wait as long as any server asks, so live.ts keeps time and retries.
      timeout: timeoutMs * 2,
      maxRetries: 0,
      logLevel: "off",
    });
  } finally {
    process.env = env;
  }
}

/** Follows no redirect, and reads to the end, so that a connection can break in one place only. */
async function fetchWhole(url: string | URL | Request, init?: RequestInit): Promise<Response> {
  try {
    const options = { ...init, headers: [...new Headers(init?.headers)], redirect: "manual", dispatcher };
    const response = await undiciFetch(String(url), options as UndiciInit);
    const body = await response.text();
    return new Response(body || null, { status: response.status, headers: [...response.headers] });
  } catch (error) {
    throw new BrokenConnection(error as Error);
  }
}
