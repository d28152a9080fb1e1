import type { ModelReply, ModelRequest } from "./model.ts";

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
  /** How long one try may take, once it is sent. */
  timeoutMs: number;
}

/** One try, in a provider's protocol. Rejects with a `ModelFailure` or with the SDK's own error. */
export type Send = (request: ModelRequest, signal: AbortSignal) => Promise<ModelReply>;

export function isLoopback({ hostname }: URL): boolean {
  return /^(localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1\])$/.test(hostname);
}

export function isProvidersOwn(provider: Provider, url: URL): boolean {
  return url.origin === new URL(PROVIDERS[provider].baseUrl).origin;
}
