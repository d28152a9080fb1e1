import { apiRoot } from "../model/address.ts";
import { ROLES } from "../model/choose.ts";
import { PROVIDERS } from "../model/connection.ts";
import type { KeyStore } from "../model/keys.ts";
import { Problem } from "../problem.ts";
import { changeSettings } from "../store/setting-changes.ts";
import { MAX_AMOUNT, type SavedConnection, type SavedPrice, type Settings } from "../store/settings.ts";
import { appendTrail, id } from "../store/trail.ts";
import { numberedName } from "../text/fold.ts";
import { oneLine } from "../text/printable.ts";

export const SERVERS = {
  anthropic: { label: "Anthropic", provider: "anthropic", ...PROVIDERS.anthropic },
  openai: { label: "OpenAI", provider: "openai", ...PROVIDERS.openai },
  ollama: { label: "Ollama", provider: "openai", baseUrl: "http://localhost:11434/v1" },
  lmstudio: { label: "LM Studio", provider: "openai", baseUrl: "http://localhost:1234/v1" },
  llamacpp: { label: "llama.cpp", provider: "openai", baseUrl: "http://localhost:8080/v1" },
} as const satisfies Record<string, SavedConnection & { label: string }>;

export type ServerName = keyof typeof SERVERS;

export interface Registration {
  name: string;
  connection: SavedConnection;
  /** For the keychain. */
  key?: string;
}

/** What the wizard or the flags ask to change. The rest stays. */
export interface Plan extends Pick<Settings, "authoring" | "agents" | "ceilings"> {
  register?: Registration;
  remove?: string;
  price?: SavedPrice;
}

export async function carryOut(plan: Plan, keys: KeyStore): Promise<Settings> {
  const { register } = plan;
  if (register?.key) {
    await keys.set(register.connection.baseUrl, register.key);
    appendTrail("setting", { setting: id(`keys.${register.name}`), by: id("command") });
  }
  let before: Settings = {};
  const after = await changeSettings((settings) => {
    before = settings;
    return withPlan(settings, plan);
  });
  const kept = inKeychain(after);
  for (const address of inKeychain(before)) if (!kept.includes(address)) await keys.remove(address);
  return after;
}

export function withPlan(settings: Settings, { register, remove, price, ceilings, ...choices }: Plan): Settings {
  const next = { ...settings, ...choices };
  if (register) next.connections = { ...next.connections, [register.name]: register.connection };
  if (ceilings) next.ceilings = { ...next.ceilings, ...ceilings };
  if (price) {
    const others = next.prices?.filter(({ model, host }) => model !== price.model || host !== price.host);
    next.prices = [...(others ?? []), price];
  }
  if (remove === undefined) return next;
  savedConnection(next, remove);
  next.connections = Object.fromEntries(Object.entries(next.connections ?? {}).filter(([name]) => name !== remove));
  for (const role of ROLES) {
    const choice = next[role];
    if (choice !== "off" && choice?.connection === remove) delete next[role];
  }
  return next;
}

export function savedConnection({ connections = {} }: Settings, name: string): SavedConnection {
  const connection = Object.hasOwn(connections, name) && connections[name];
  if (connection) return { ...connection, baseUrl: apiRoot(connection.provider, connection.baseUrl) };
  const names = Object.keys(connections).join(", ");
  throw new Problem(
    `There is no connection called "${oneLine(name)}".`,
    names ? `The connections are: ${names}.` : "Register one with --provider.",
  );
}

/** An address keeps the name that it was registered under. A new one gets a name that no other has. */
export function nameFor({ connections = {} }: Settings, baseUrl: string, server?: ServerName): string {
  const saved = Object.entries(connections).find(([, one]) => apiRoot(one.provider, one.baseUrl) === baseUrl);
  if (saved) return saved[0];
  const { host } = new URL(baseUrl);
  const stem = server ?? (host.match(/[a-z0-9.]+/g) ?? []).join("-").replace(/^\W+/, "").slice(0, 50);
  return numberedName(stem, (name) => !Object.hasOwn(connections, name));
}

/** With a point or a comma before the decimals. "1,000" could be either, and is not taken. */
export function parseAmount(text: string): number | undefined {
  const plain = text.trim();
  if (!/^(\d+|\d*[.,]\d+)$/.test(plain) || /^[1-9]\d{0,2},\d{3}$/.test(plain)) return undefined;
  const amount = Number(plain.replace(",", "."));
  return amount <= MAX_AMOUNT ? amount : undefined;
}

export function parseRates(text: string): Omit<SavedPrice, "model" | "host" | "currency"> | undefined {
  const amounts = text.split("/").map(parseAmount);
  const [input, output, cacheRead, cacheWrite] = amounts;
  if (input === undefined || output === undefined || amounts.length > 4 || amounts.includes(undefined))
    return undefined;
  return { input, output, cacheRead, cacheWrite };
}

export function parseCurrency(text: string): string | undefined {
  const code = text.trim().toUpperCase();
  return Intl.supportedValuesOf("currency").includes(code) ? code : undefined;
}

function inKeychain({ connections = {} }: Settings): string[] {
  return Object.values(connections).flatMap((one) => (one.keychain ? apiRoot(one.provider, one.baseUrl) : []));
}
