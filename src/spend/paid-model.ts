import { chooseConnection, type ModelFlags, type Role } from "../model/choose.ts";
import type { Meter } from "../model/connection.ts";
import type { KeyStore } from "../model/keys.ts";
import { liveModel } from "../model/live.ts";
import { isRefusal, type Model, ModelFailure } from "../model/model.ts";
import type { Account } from "./ledger.ts";

/**
 * The one way to a live model: undefined if the role has none. Open it once, and ask it for a `Model` for each
 * account, which costs nothing. Every request is priced, reserved, settled and put in the trail, and one that may
 * not leave rejects with a `ModelFailure` for which `isRefusal` holds. The first request loads the books.
 */
export async function openModel(
  role: Role,
  flags?: ModelFlags & { concurrency?: number },
  keys?: KeyStore,
): Promise<((account: Account) => Model) | undefined> {
  const connection = await chooseConnection(role, flags, keys);
  if (!connection) return undefined;
  const withMeter = liveModel(connection, flags?.concurrency);
  let meters: Promise<(account: Account) => Meter> | undefined;
  return (account) =>
    withMeter(async (call, send, usageOf) => {
      meters ??= import("./meter.ts").then(({ metersFor }) => metersFor(connection));
      try {
        return await (await meters)(account)(call, send, usageOf);
      } catch (error) {
        // The operator may now raise the ceiling or give the price, so the next call reads them again.
        if (error instanceof ModelFailure && isRefusal(error)) meters = undefined;
        throw error;
      }
    });
}

/** The authoring model, on the day's budget. */
export async function authoringModel(flags?: ModelFlags, agent?: string): Promise<Model | undefined> {
  return (await openModel("authoring", flags))?.({ authoring: true, agent });
}
