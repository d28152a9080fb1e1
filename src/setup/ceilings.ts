import { chooseTarget, ROLES } from "../model/choose.ts";
import { ceilingsOf, DEFAULT_CEILINGS } from "../spend/money.ts";
import { isFree, priceOf } from "../spend/prices.ts";
import type { Settings } from "../store/settings.ts";
import { ROLE_CEILINGS } from "./summary.ts";

/** A ceiling that is still at its usual figure takes the currency of its role's model. One that was chosen stays. */
export async function followingCeilings(settings: Settings): Promise<Settings["ceilings"]> {
  let following: Settings["ceilings"];
  for (const role of ROLES) {
    const target = chooseTarget(role, settings);
    const price = target && (await priceOf(target, settings));
    if (!price || isFree(price)) continue;
    for (const kind of ROLE_CEILINGS[role]) {
      const { amount, currency } = ceilingsOf(settings)[kind];
      const isUsual = amount === DEFAULT_CEILINGS[kind].amount;
      if (isUsual && currency !== price.currency)
        following = { ...following, [kind]: { amount, currency: price.currency } };
    }
  }
  return following;
}
