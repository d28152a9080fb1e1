import { statSync } from "node:fs";
import { chooseConnection, type ModelFlags, type Role } from "../model/choose.ts";
import type { Meter } from "../model/connection.ts";
import type { KeyStore } from "../model/keys.ts";
import { liveModel } from "../model/live.ts";
import type { Model } from "../model/model.ts";
import { settingsPath } from "../store/settings.ts";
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
  let books: { stamp: string; meters: Promise<(account: Account) => Meter> } | undefined;
  return (account) =>
    withMeter(async (call, send, usageOf) => {
      // A ceiling or a price that the operator changes holds from the next call, in a process that is running too.
      const file = statSync(settingsPath(), { throwIfNoEntry: false });
      const stamp = `${file?.ino} ${file?.mtimeMs} ${file?.size}`;
      if (books?.stamp !== stamp) {
        books = { stamp, meters: import("./meter.ts").then(({ metersFor }) => metersFor(connection)) };
      }
      return (await books.meters)(account)(call, send, usageOf);
    });
}

/** The authoring model, on the day's budget. */
export async function authoringModel(flags?: ModelFlags, agent?: string): Promise<Model | undefined> {
  return (await openModel("authoring", flags))?.({ authoring: true, agent });
}
