import { createHash } from "node:crypto";
import { EventEmitter, once } from "node:events";
import type { Connection, Meter } from "../model/connection.ts";
import { wasNotBilled } from "../model/failures.ts";
import { ModelFailure, OverCeiling, type Usage } from "../model/model.ts";
import { transaction } from "../store/database.ts";
import { notedSettings } from "../store/setting-changes.ts";
import type { CeilingKind } from "../store/settings.ts";
import { appendTrail, id } from "../store/trail.ts";
import { type Money, moneyToText } from "../text/money.ts";
import {
  type Account,
  type Booking,
  budgetsOf,
  factsOf,
  type Outcome,
  type Reservation,
  reserve,
  settle,
} from "./ledger.ts";
import { CEILING_NAMES, ceilingsOf } from "./money.ts";
import { costOf, type Price, priceOf, worstCostOf } from "./prices.ts";
import { priceFault } from "./refusals.ts";

type Unpriced = Omit<Booking, "currency" | "reserved">;

/** More than any call can use: a count past this is a server's mistake. */
const MAX_TOKENS = 100_000_000;

const inFlight = new Set<Reservation>();
const settlements = new EventEmitter().setMaxListeners(0);

/** Reads the price and the ceilings once, for any number of accounts. */
export async function metersFor(connection: Connection): Promise<(account: Account) => Meter> {
  const settings = notedSettings();
  const [price, ceilings] = [await priceOf(connection, settings), ceilingsOf(settings)];
  const where = { model: connection.model, host: new URL(connection.baseUrl).host };

  return (account) =>
    async ({ pass, body, maxOutputTokens, signal }, send, usageOf) => {
      const text = JSON.stringify(body);
      const call = { account, ...where, pass, request: createHash("sha256").update(text).digest("hex") };
      const kinds = budgetsOf(account).map((budget) => budget.kind);
      const fault = priceFault(connection, price, ceilings, kinds);
      if (fault || !price) throw refusal(call, new ModelFailure("unpriced", `${fault?.message} ${fault?.next}`));

      const reserved = worstCostOf(price, Buffer.byteLength(text), maxOutputTokens);
      const reservation = await reserveWhenRoom({ ...call, currency: price.currency, reserved }, ceilings, signal);
      let outcome: Outcome = { kind: "unbilled" };
      try {
        signal.throwIfAborted();
        const response = await send().catch((error) => {
          if (!wasNotBilled(error)) outcome = { kind: "unknown" };
          throw error;
        });
        outcome = outcomeOf(price, usageOf(response));
        return response;
      } finally {
        inFlight.delete(reservation);
        // Waiters wake only after this turn, and so after the settlement, even one that fails.
        settlements.emit("settled");
        settle(reservation, outcome);
      }
    };
}

/** Most of a reservation comes back, so a call that this process's own calls crowd out waits for them. */
async function reserveWhenRoom(
  booking: Booking,
  ceilings: Record<CeilingKind, Money>,
  signal: AbortSignal,
): Promise<Reservation> {
  for (;;) {
    const result = reserve(booking, (kind) => ceilings[kind].amount);
    if ("call" in result) {
      inFlight.add(result);
      return result;
    }
    const { kind, name } = result.budget;
    const held = [...inFlight]
      .filter(({ budgets }) => budgets.some((budget) => budget.kind === kind && budget.name === name))
      .reduce((sum, { reserved }) => sum + reserved, 0);
    if (booking.reserved > result.left + held) {
      const detail =
        `The next call could pass the ceiling of ${moneyToText(ceilings[kind])} for ${CEILING_NAMES[kind]}. ` +
        `Raise it with \`sayback setup --${kind}-ceiling AMOUNT\`.`;
      throw refusal(booking, new OverCeiling(kind, detail));
    }
    await once(settlements, "settled", { signal });
  }
}

function refusal(call: Unpriced, failure: ModelFailure): ModelFailure {
  const ceiling = failure instanceof OverCeiling ? failure.ceiling : undefined;
  transaction(
    () => appendTrail("refusal", { ...factsOf(call), reason: id(failure.kind), ceiling: id(ceiling) }),
    "quick",
  );
  return failure;
}

function outcomeOf(price: Price, usage: Usage): Outcome {
  const believable = Object.values(usage).every((count) => Number.isInteger(count) && count >= 0 && count < MAX_TOKENS);
  return believable && usage.inputTokens > 0
    ? { kind: "used", usage, cost: costOf(price, usage) }
    : { kind: "unknown" };
}
