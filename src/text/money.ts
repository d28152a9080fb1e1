/** Sums are kept in whole millionths, so that they are exact. */
export const MICROS = 1_000_000;

export interface Money {
  amount: number;
  currency: string;
}

/** In the currency's usual decimals, or to two figures if it is smaller than those show. */
export function moneyToText({ amount, currency }: Money, language = "en"): string {
  const digits = amount > 0 && amount < 0.1 ? { maximumSignificantDigits: 2 } : {};
  return amount.toLocaleString(language, { style: "currency", currency, currencyDisplay: "code", ...digits });
}

/** Each for a million tokens. */
export interface Rates {
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite: number;
}
