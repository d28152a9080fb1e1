import { Problem } from "../problem.ts";
import { type Choice, readSettings, type SavedConnection, type Settings, settingsPath } from "../store/settings.ts";
import { oneLine } from "../text/printable.ts";
import { apiRoot } from "./address.ts";
import { type Connection, isProvidersOwn, PROVIDERS, type Provider } from "./connection.ts";
import { type KeyStore, keyFor, systemKeychain } from "./keys.ts";

export const ROLES = ["authoring", "agents"] as const;

export type Role = (typeof ROLES)[number];

export interface ModelFlags {
  provider?: string;
  model?: string;
  baseUrl?: string;
}

/** A role's model and where it is, before any key is fetched. */
export type Target = SavedConnection & Omit<Choice, "connection">;

// Translation is short, exact reading while someone waits: Sonnet is at half Opus's price, and a misread rule
// costs more than Haiku would save.
export const DEFAULT_ANTHROPIC_MODEL = "claude-sonnet-5-6";
const HOSTED_TIMEOUT_SECONDS = 120;
// One's own server may have to load the model, and then takes requests one at a time.
const OWN_SERVER_TIMEOUT_SECONDS = 600;
const MAX_TIMEOUT_SECONDS = 86_400;
const SET_PROVIDER = "Set SAYBACK_PROVIDER to anthropic, to openai (for any compatible server) or to none.";

/** What the flags, the environment and the settings name, in that order of rank. Opens no socket. */
export async function chooseConnection(
  role: Role,
  flags: ModelFlags = {},
  keys: KeyStore = systemKeychain,
): Promise<Connection | undefined> {
  // Asking for no model works even when the settings file is broken.
  if (merge(given(flags)).provider === "none") return undefined;
  const target = chooseTarget(role, await readSettings(), flags);
  if (!target) return undefined;
  const { provider, model, baseUrl, effort } = target;
  return { provider, model, baseUrl, effort, key: await keyFor(target, keys), timeoutMs: timeoutFor(target) };
}

export function chooseTarget(role: Role, settings: Settings, flags: ModelFlags = {}): Target | undefined {
  const saved = savedTarget(role, settings);
  const chosen = merge([...given(flags), saved === "off" ? { provider: "none" } : (saved ?? {})]);
  const provider = chosen.provider ?? impliedProvider(chosen);
  if (provider === "none") return undefined;
  if (provider !== "anthropic" && provider !== "openai") {
    throw new Problem(`Sayback has no provider called "${oneLine(provider)}".`, SET_PROVIDER);
  }

  const model = chosen.model ?? (provider === "anthropic" ? DEFAULT_ANTHROPIC_MODEL : undefined);
  if (!model) throw new Problem("No model is named for the provider openai.", "Set SAYBACK_MODEL to the model's name.");
  const baseUrl = apiRoot(provider, chosen.baseUrl ?? PROVIDERS[provider].baseUrl);
  const own = saved === "off" ? undefined : saved;
  const connections = [...(own ? [own] : []), ...Object.values(settings.connections ?? {})];
  const effort = own?.model === model ? own.effort : undefined;
  return { provider, baseUrl, model: oneLine(model), effort, ...keySource(provider, baseUrl, connections) };
}

function given(flags: ModelFlags): ModelFlags[] {
  const { SAYBACK_PROVIDER, SAYBACK_MODEL, SAYBACK_BASE_URL } = process.env;
  return [flags, { provider: SAYBACK_PROVIDER, model: SAYBACK_MODEL, baseUrl: SAYBACK_BASE_URL }];
}

function savedTarget(role: Role, { connections = {}, ...choices }: Settings): Target | "off" | undefined {
  const choice = choices[role];
  if (!choice || choice === "off") return choice;
  const connection = Object.hasOwn(connections, choice.connection) && connections[choice.connection];
  if (connection) return { ...connection, model: choice.model, effort: choice.effort };
  throw new Problem(
    `${settingsPath()}: "${role}" points to a connection, "${oneLine(choice.connection)}", that is not there.`,
    "Run `sayback setup` to choose one.",
  );
}

/** A model or an address that was set for one provider is never used with another, whose key would follow it. */
function merge(layers: ModelFlags[]): ModelFlags {
  return layers.reduceRight<ModelFlags>((below, layer) => {
    const provider = filled(layer.provider)?.toLowerCase() ?? below.provider;
    const kept = below.provider && below.provider !== provider ? {} : below;
    return { provider, model: filled(layer.model) ?? kept.model, baseUrl: filled(layer.baseUrl) ?? kept.baseUrl };
  }, {});
}

function impliedProvider({ model, baseUrl }: ModelFlags): string {
  const has = (provider: Provider): boolean => Boolean(filled(process.env[PROVIDERS[provider].keyVariable]));
  const couldBeAnother = model ? !model.startsWith("claude") : baseUrl && has("openai");
  if (has("anthropic") && !couldBeAnother) return "anthropic";
  if (!model && !baseUrl) return "none";
  throw new Problem(`${model ? "A model" : "A model's address"} is set, but not its provider.`, SET_PROVIDER);
}

/** A registered address has its own key. Any other gets the provider's variable, unless a connection has that. */
function keySource(
  provider: Provider,
  baseUrl: string,
  connections: SavedConnection[],
): Pick<SavedConnection, "keyVariable" | "keychain"> {
  const registered = connections.find((one) => apiRoot(one.provider, one.baseUrl) === baseUrl);
  if (registered) return { keyVariable: registered.keyVariable, keychain: registered.keychain };
  const { keyVariable } = PROVIDERS[provider];
  return connections.some((one) => one.keyVariable === keyVariable) ? {} : { keyVariable };
}

function timeoutFor({ provider, baseUrl }: SavedConnection): number {
  const usual = isProvidersOwn(provider, new URL(baseUrl)) ? HOSTED_TIMEOUT_SECONDS : OWN_SERVER_TIMEOUT_SECONDS;
  const seconds = Number(filled(process.env.SAYBACK_MODEL_TIMEOUT) ?? usual);
  if (seconds > 0 && seconds <= MAX_TIMEOUT_SECONDS) return Math.ceil(seconds * 1000);
  throw new Problem(
    `SAYBACK_MODEL_TIMEOUT is not a number of seconds above 0 and up to ${MAX_TIMEOUT_SECONDS}.`,
    "Correct it, or unset it.",
  );
}

function filled(value: string | undefined): string | undefined {
  return value?.trim() || undefined;
}
