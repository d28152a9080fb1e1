import type { Effort } from "../store/settings.ts";
import type { ModelReply, ModelRequest, Usage } from "./model.ts";
import type { TurnRequest } from "./turn.ts";

export const PROVIDERS = {
  anthropic: { keyVariable: "ANTHROPIC_API_KEY", baseUrl: "https://api.anthropic.com" },
  openai: { keyVariable: "OPENAI_API_KEY", baseUrl: "https://api.openai.com/v1" },
} as const;

export type Provider = keyof typeof PROVIDERS;

export interface Connection {
  provider: Provider;
  model: string;
  baseUrl: string;
  key?: string;
  effort?: Effort;
  /** How long one try may take, once it is sent. */
  timeoutMs: number;
}

/** Goes around every request that leaves for a model, retries included. It may refuse to send. */
export type Meter = <Response>(
  call: { pass: string; body: object; maxOutputTokens: number; signal: AbortSignal },
  send: () => Promise<Response>,
  usageOf: (response: Response) => Usage,
) => Promise<Response>;

/** One try, in a provider's protocol. Rejects with a `ModelFailure` or with the SDK's own error. */
export type Send = (request: ModelRequest | TurnRequest, signal: AbortSignal, meter: Meter) => Promise<ModelReply>;

export function isLoopback({ hostname }: URL): boolean {
  return /^(localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1\])$/.test(hostname);
}

export function isProvidersOwn(provider: Provider, url: URL): boolean {
  return url.origin === new URL(PROVIDERS[provider].baseUrl).origin;
}
