import { Problem } from "../problem.ts";
import { readSettings, type Settings, settingsPath } from "../store/settings.ts";
import { oneLine } from "../text/printable.ts";
import { type Connection, isLoopback, isProvidersOwn, PROVIDERS, type Provider } from "./connection.ts";
import { liveModel } from "./live.ts";
import type { Model } from "./model.ts";

export type ModelFlags = Settings;

// Translation is short, exact reading while someone waits: Sonnet is at half Opus's price, and a misread rule
// costs more than Haiku would save.
const DEFAULT_ANTHROPIC_MODEL = "claude-sonnet-5-6";
const HOSTED_TIMEOUT_SECONDS = 120;
// One's own server may have to load the model, and then takes requests one at a time.
const OWN_SERVER_TIMEOUT_SECONDS = 600;
const MAX_TIMEOUT_SECONDS = 86_400;
const SET_PROVIDER = "Set SAYBACK_PROVIDER to anthropic, to openai (for any compatible server) or to none.";

/** The model that the flags, the environment and the settings name, in that order of rank. Opens no socket. */
export async function chooseModel(flags: ModelFlags = {}): Promise<Model | undefined> {
  const connection = await chooseConnection(flags);
  return connection && liveModel(connection);
}

export async function chooseConnection(flags: ModelFlags): Promise<Connection | undefined> {
  const { SAYBACK_PROVIDER, SAYBACK_MODEL, SAYBACK_BASE_URL } = process.env;
  const given = [flags, { provider: SAYBACK_PROVIDER, model: SAYBACK_MODEL, baseUrl: SAYBACK_BASE_URL }];
  // Asking for no model works even when the settings file is broken.
  if (merge(given).provider === "none") return undefined;
  const chosen = merge([...given, await readSettings()]);
  const provider = chosen.provider ?? impliedProvider(chosen);
  if (provider === "none") return undefined;
  if (provider !== "anthropic" && provider !== "openai") {
    throw new Problem(`Sayback has no provider called "${oneLine(provider)}".`, SET_PROVIDER);
  }

  const model = chosen.model ?? (provider === "anthropic" ? DEFAULT_ANTHROPIC_MODEL : undefined);
  if (!model) throw new Problem("No model is named for the provider openai.", "Set SAYBACK_MODEL to the model's name.");
  const url = parseAddress(chosen.baseUrl ?? PROVIDERS[provider].baseUrl);
  const baseUrl = apiRoot(provider, url);
  return { provider, model: oneLine(model), baseUrl, key: keyFor(provider, url), timeoutMs: timeoutFor(provider, url) };
}

/** A model or an address that was set for one provider is never used with another, whose key would follow it. */
function merge(layers: Settings[]): Settings {
  return layers.reduceRight<Settings>((below, layer) => {
    const provider = filled(layer.provider)?.toLowerCase() ?? below.provider;
    const kept = below.provider && below.provider !== provider ? {} : below;
    return { provider, model: filled(layer.model) ?? kept.model, baseUrl: filled(layer.baseUrl) ?? kept.baseUrl };
  }, {});
}

function impliedProvider({ model, baseUrl }: Settings): string {
  const has = (provider: Provider): boolean => Boolean(filled(process.env[PROVIDERS[provider].keyVariable]));
  const couldBeAnother = model ? !model.startsWith("claude") : baseUrl && has("openai");
  if (has("anthropic") && !couldBeAnother) return "anthropic";
  if (!model && !baseUrl) return "none";
  throw new Problem(`${model ? "A model" : "A model's address"} is set, but not its provider.`, SET_PROVIDER);
}

// The address is never repeated in a message, in case a key was pasted into it.
function parseAddress(address: string): URL {
  const next = `Set SAYBACK_BASE_URL (or baseUrl in ${settingsPath()}) to one such as http://localhost:11434/v1.`;
  if (!/^https?:\/\//i.test(address) || !URL.canParse(address)) {
    throw new Problem("The model's address is not a web address that starts with http:// or https://.", next);
  }
  const url = new URL(address);
  if (url.username || url.password || url.search) {
    throw new Problem("The model's address may not hold a user name, a password or a query.", next);
  }
  return url;
}

/** People paste an address with or without /v1 and the endpoint. Anthropic's SDK adds the /v1; OpenAI's does not. */
function apiRoot(provider: Provider, url: URL): string {
  const path = url.pathname.replace(/(\/chat\/completions|\/messages)?\/*$/, "");
  return url.origin + (provider === "anthropic" ? path.replace(/\/v1$/, "") : path || "/v1");
}

function keyFor(provider: Provider, url: URL): string | undefined {
  const { keyVariable } = PROVIDERS[provider];
  const key = filled(process.env[keyVariable]);
  if (key && /[^!-~]/.test(key)) {
    throw new Problem(`${keyVariable} holds a space or a character that no key has.`, "Copy the key again.");
  }
  if (isLoopback(url)) return key;
  if (key && url.protocol === "http:") {
    throw new Problem(
      `${keyVariable} would travel to ${url.host} unencrypted.`,
      `Use an https:// address, or unset ${keyVariable} if that server needs no key.`,
    );
  }
  if (!key && url.protocol === "https:") {
    const next = `Set ${keyVariable}, or set SAYBACK_PROVIDER=none to work without a model.`;
    throw new Problem(`There is no key for ${url.host}.`, next);
  }
  return key;
}

function timeoutFor(provider: Provider, url: URL): number {
  const usual = isProvidersOwn(provider, url) ? HOSTED_TIMEOUT_SECONDS : OWN_SERVER_TIMEOUT_SECONDS;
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
