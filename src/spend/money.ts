import type { CeilingKind, Settings } from "../store/settings.ts";
import { MICROS, type Money } from "../text/money.ts";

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
