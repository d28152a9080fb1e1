import { EXIT, Problem } from "../problem.ts";
import type { CeilingKind } from "../store/settings.ts";
import type { Money } from "../text/money.ts";
import { CEILING_NAMES } from "./money.ts";
import { isFree, type Price, type Served } from "./prices.ts";

/** Why a model's calls cannot be held to these ceilings, if they cannot. Sayback converts no currency. */
export function priceFault(
  { model, baseUrl }: Served,
  price: Price | undefined,
  ceilings: Record<CeilingKind, Money>,
  kinds: CeilingKind[],
): Problem | undefined {
  if (!price) {
    return new Problem(
      `${model} at ${new URL(baseUrl).host} has no price.`,
      "Give it one for a million tokens in and out, such as `sayback setup --price 2/10`, or 0/0 if it is free.",
      EXIT.overCeiling,
    );
  }
  const others = isFree(price) ? [] : kinds.filter((kind) => ceilings[kind].currency !== price.currency);
  const [other] = others;
  if (!other) return undefined;
  return new Problem(
    `${model} is priced in ${price.currency}, but the ceiling for ${CEILING_NAMES[other]} is in ${ceilings[other].currency}.`,
    `Run \`sayback setup ${others.map((kind) => `--${kind}-ceiling AMOUNT`).join(" ")} --currency ${price.currency}\`.`,
    EXIT.overCeiling,
  );
}
