import { calcPrice, type TieredPrices } from "@pydantic/genai-prices";
import type { Rates } from "../text/money.ts";
import type { Price, Served } from "./prices.ts";

/** The price that the provider at this address lists. The table is large, so load it only when needed. */
export function tablePrice({ model, baseUrl: providerApiUrl }: Served): Price | undefined {
  const ratesFor = (inputTokens: number): Rates | undefined => {
    const listed = calcPrice({}, model, { providerApiUrl })?.model_price;
    const [input, output] = [listed?.input_mtok, listed?.output_mtok];
    if (input === undefined || output === undefined) return undefined;
    const rate = (price: number | TieredPrices): number =>
      typeof price === "number"
        ? price
        : (price.tiers.findLast((tier) => inputTokens > tier.start)?.price ?? price.base);
    return {
      input: rate(input),
      output: rate(output),
      cacheRead: rate(listed?.cache_read_mtok ?? input),
      cacheWrite: rate(listed?.cache_write_mtok ?? input),
    };
  };
  const now = ratesFor(0);
  return now && { currency: "USD", source: "table", ratesFor: (tokens) => ratesFor(tokens) ?? now };
}
