import type { AsyncEntry } from "@napi-rs/keyring";
import { EXIT, Problem } from "../problem.ts";
import type { SavedConnection } from "../store/settings.ts";
import { oneLine } from "../text/printable.ts";
import { isLoopback, isProvidersOwn, PROVIDERS } from "./connection.ts";

/** Keys are filed under their address, so a connection that is pointed elsewhere finds none. */
export interface KeyStore {
  get(address: string): Promise<string | undefined>;
  set(address: string, key: string): Promise<void>;
  remove(address: string): Promise<void>;
}

export const systemKeychain: KeyStore = {
  get: async (address) => (await withEntry(address, (entry) => entry.getPassword())) ?? undefined,
  set: (address, key) => withEntry(address, (entry) => entry.setPassword(key)),
  remove: async (address) => void (await withEntry(address, (entry) => entry.deleteCredential())),
};

async function withEntry<T>(address: string, work: (entry: AsyncEntry) => Promise<T>): Promise<T> {
  try {
    const keyring = await import("@napi-rs/keyring");
    // Left to choose, Linux falls back to a store that forgets at the next restart.
    return await work(new keyring.AsyncEntry("sayback", address, { linux: { store: "secret-service" } }));
  } catch (error) {
    throw new Problem(
      `The system keychain could not be used: ${oneLine((error as Error).message)}`,
      "Unlock it, or keep the key in an environment variable and name that in `sayback setup`.",
      EXIT.unavailable,
    );
  }
}

/** The key of a connection whose `baseUrl` is an API root. */
export async function keyFor(connection: SavedConnection, store: KeyStore): Promise<string | undefined> {
  const { provider, baseUrl, keyVariable, keychain } = connection;
  const url = new URL(baseUrl);
  const variables = [keyVariable, isProvidersOwn(provider, url) ? PROVIDERS[provider].keyVariable : undefined];
  const variable = variables.find((name) => name && process.env[name]?.trim());
  const key = variable ? process.env[variable]?.trim() : keychain ? await store.get(baseUrl) : undefined;
  const fault = key && keyFault(key, url, variable);
  if (fault) throw fault;
  const needsKey = keychain || (!isLoopback(url) && url.protocol === "https:" && variables.some(Boolean));
  if (key || !needsKey) return key;
  const mend = keychain ? "Run `sayback setup` to give it again" : `Set ${variables.find(Boolean)}`;
  throw new Problem(
    `There is no key for ${url.host}.`,
    `${mend}, or set SAYBACK_PROVIDER=none to work without a model.`,
  );
}

export function keyFault(key: string, url: URL, variable?: string): Problem | undefined {
  const holder = variable ?? "The key";
  if (/[^!-~]/.test(key)) {
    return new Problem(`${holder} holds a space or a character that no key has.`, "Copy the key again.");
  }
  if (isLoopback(url) || url.protocol === "https:") return undefined;
  return new Problem(
    `${holder} would travel to ${url.host} unencrypted.`,
    `Use an https:// address, or ${variable ? `unset ${variable}` : "give no key"} if that server needs no key.`,
  );
}
