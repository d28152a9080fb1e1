import { type Connection, isLoopback, isProvidersOwn } from "../model/connection.ts";
import type { Usage } from "../model/model.ts";
import type { Settings } from "../store/settings.ts";
import type { Rates } from "../text/money.ts";

export type Served = Pick<Connection, "provider" | "model" | "baseUrl">;

export interface Price {
  currency: string;
  source: "operator" | "table" | "local";
  /** Some models cost more for a long prompt, or at some hours. */
  ratesFor(inputTokens: number): Rates;
}

/** What a provider adds to a request unseen: the chat template, and its own words about tools and schemas. */
const HIDDEN_INPUT_TOKENS = 1000;
/** Anthropic's surcharge on a five-minute cache write. */
const CACHE_WRITE_FACTOR = 1.25;

// Newer than the table. Cache reads are at a tenth of the input rate, the most that Anthropic has asked.
const ANTHROPIC_RATES = new Map<string, Rates>([
  ["claude-sonnet-5-6", { input: 2, output: 10, cacheRead: 0.2, cacheWrite: 2.5 }],
  ["claude-opus-5-6", { input: 4, output: 20, cacheRead: 0.4, cacheWrite: 5 }],
  ["claude-fable-5-2", { input: 8, output: 40, cacheRead: 0.8, cacheWrite: 10 }],
]);

/** The operator's price, else nothing on loopback, else the table's for that provider. Undefined is not free. */
export async function priceOf(served: Served, settings: Settings): Promise<Price | undefined> {
  return priceWithoutTable(served, settings) ?? (await import("./price-table.ts")).tablePrice(served);
}

export function priceWithoutTable({ model, baseUrl, provider }: Served, settings: Settings): Price | undefined {
  const url = new URL(baseUrl);
  const own = settings.prices?.filter((price) => price.model === model) ?? [];
  const saved = own.find((price) => price.host === url.host) ?? own.find((price) => !price.host);
  if (saved) {
    const { input, output, currency, cacheRead = input } = saved;
    const { cacheWrite = provider === "anthropic" ? input * CACHE_WRITE_FACTOR : input } = saved;
    return { currency, source: "operator", ratesFor: () => ({ input, output, cacheRead, cacheWrite }) };
  }
  if (isLoopback(url)) {
    return { currency: "USD", source: "local", ratesFor: () => ({ input: 0, output: 0, cacheRead: 0, cacheWrite: 0 }) };
  }
  const recent = isProvidersOwn("anthropic", url) && ANTHROPIC_RATES.get(model);
  return recent ? { currency: "USD", source: "table", ratesFor: () => recent } : undefined;
}

export function isFree(price: Price): boolean {
  return Object.values(price.ratesFor(Number.POSITIVE_INFINITY)).every((rate) => rate === 0);
}

export function priceToText(price: Price | undefined): string {
  if (!price) return "no price";
  if (isFree(price)) return "free";
  const { input, output } = price.ratesFor(0);
  return `${price.currency} ${input} in and ${output} out, per million tokens`;
}

/** In millionths, rounded up. */
export function costOf(price: Price, usage: Usage): number {
  const { inputTokens, outputTokens, cacheReadTokens = 0, cacheWriteTokens = 0 } = usage;
  const { input, output, cacheRead, cacheWrite } = price.ratesFor(inputTokens);
  const fresh = Math.max(0, inputTokens - cacheReadTokens - cacheWriteTokens);
  return roundedUp(fresh * input + cacheReadTokens * cacheRead + cacheWriteTokens * cacheWrite + outputTokens * output);
}

/** In millionths. No token is shorter than a byte, so a request's size bounds its input. */
export function worstCostOf(price: Price, requestBytes: number, maxOutputTokens: number): number {
  const inputTokens = requestBytes + HIDDEN_INPUT_TOKENS;
  const { input, output, cacheRead, cacheWrite } = price.ratesFor(inputTokens);
  return roundedUp(inputTokens * Math.max(input, cacheRead, cacheWrite) + maxOutputTokens * output);
}

/** 30 × 0.1 is a hair over 3 in binary, and must not become 4. */
function roundedUp(micros: number): number {
  return Math.ceil(Number(micros.toPrecision(12)));
}
