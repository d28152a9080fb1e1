import type { CeilingKind, Settings } from "../store/settings.ts";

/** Sums are kept in whole millionths, so that they are exact. */
export const MICROS = 1_000_000;

export interface Money {
  amount: number;
  currency: string;
}

export const DEFAULT_CEILINGS: Record<CeilingKind, Money> = {
  authoring: { amount: 5, currency: "USD" },
  run: { amount: 2, currency: "USD" },
  simulation: { amount: 10, currency: "USD" },
};

export const CEILING_NAMES: Record<CeilingKind, string> = {
  authoring: "a day's authoring",
  run: "one run",
  simulation: "one simulation",
};

export function ceilingsOf(settings: Settings): Record<CeilingKind, Money> {
  return { ...DEFAULT_CEILINGS, ...settings.ceilings };
}

export function fromMicros(micros: number, currency: string): Money {
  return { amount: micros / MICROS, currency };
}

/** In the currency's usual decimals, or to two figures if it is smaller than those show. */
export function moneyToText({ amount, currency }: Money, language = "en"): string {
  const digits = amount > 0 && amount < 0.1 ? { maximumSignificantDigits: 2 } : {};
  return amount.toLocaleString(language, { style: "currency", currency, currencyDisplay: "code", ...digits });
}
