import { apiRoot } from "../model/address.ts";
import { chooseTarget, DEFAULT_ANTHROPIC_MODEL, ROLES, type Role } from "../model/choose.ts";
import { isProvidersOwn } from "../model/connection.ts";
import { type KeyStore, keyFault, keyFor } from "../model/keys.ts";
import { listModels } from "../model/listing.ts";
import { EXIT, Problem } from "../problem.ts";
import { ceilingsOf } from "../spend/money.ts";
import { priceOf } from "../spend/prices.ts";
import {
  CEILING_KINDS,
  type CeilingKind,
  type Choice,
  CONNECTION_NAME,
  type Effort,
  type SavedPrice,
  type Settings,
  VARIABLE_NAME,
} from "../store/settings.ts";
import { oneLine } from "../text/printable.ts";
import { followingCeilings } from "./ceilings.ts";
import {
  nameFor,
  type Plan,
  parseAmount,
  parseCurrency,
  parseRates,
  type Registration,
  SERVERS,
  type ServerName,
  savedConnection,
  withPlan,
} from "./plan.ts";

const MODELS_NAMED = 20;

export type PlanFlags = Partial<Record<`${CeilingKind}Ceiling`, string>> & {
  provider?: string;
  baseUrl?: string;
  connection?: string;
  keyEnv?: string;
  /** What was read for `--key-stdin`. */
  key?: string;
  for?: Role;
  model?: string;
  effort?: Effort;
  /** False after `--no-authoring`. */
  authoring?: boolean;
  price?: string;
  currency?: string;
  remove?: string;
};

/** Contacts the server only if a model has to be chosen and none is named. */
export async function planFromFlags(flags: PlanFlags, settings: Settings, keys: KeyStore): Promise<Plan> {
  const switchesOff = flags.authoring === false || flags.provider?.toLowerCase() === "none";
  const roles = flags.for ? [flags.for] : ROLES.filter((role) => !switchesOff || role !== "authoring");
  const register = registration(flags, settings);
  const plan: Plan = { register, remove: flags.remove, ceilings: ceilings(flags, settings) };
  // A new key or address for a connection leaves the models as they were.
  const onlyMends = register && !flags.for && settings.connections?.[register.name] && mends(flags);
  if (flags.model || flags.effort || (register && !onlyMends)) {
    let offered: Promise<string> | undefined;
    const offer = (server: Registration): Promise<string> => (offered ??= onlyModel(server, keys));
    for (const role of roles) plan[role] = await choice(flags, settings[role], register, offer);
  }
  if (switchesOff) plan.authoring = "off";
  if (flags.price !== undefined) plan.price = await price(flags, withPlan(settings, plan), plan, roles);
  if (flags.currency && !plan.price && !plan.ceilings) {
    throw new Problem("--currency names the currency of a price or a ceiling.", "Give --price or a ceiling with it.");
  }
  if (!plan.price && !plan.authoring && !plan.agents) return plan;
  const following = await followingCeilings(withPlan(settings, plan));
  return following ? { ...plan, ceilings: { ...following, ...plan.ceilings } } : plan;
}

function mends({ keyEnv, key, baseUrl }: PlanFlags): boolean {
  return (keyEnv ?? key ?? baseUrl) !== undefined;
}

function registration(flags: PlanFlags, settings: Settings): Registration | undefined {
  const server = flags.provider?.toLowerCase();
  if (server === "none" || (!server && flags.connection === undefined && !mends(flags))) return undefined;
  if (server ? !Object.hasOwn(SERVERS, server) : flags.connection === undefined) {
    const cause = server ? `Sayback has no provider called "${oneLine(server)}".` : "No connection is named.";
    throw new Problem(cause, `Give --connection NAME, or --provider with one of ${Object.keys(SERVERS).join(", ")}.`);
  }
  if (flags.connection !== undefined && !CONNECTION_NAME.test(flags.connection)) {
    throw new Problem("A connection's name has up to 60 small letters, digits, dots and dashes.", "Choose another.");
  }
  const base = server ? SERVERS[server as ServerName] : savedConnection(settings, flags.connection as string);
  const { provider } = base;
  const baseUrl = apiRoot(provider, flags.baseUrl ?? base.baseUrl);
  const isElsewhere = server === provider && !isProvidersOwn(provider, new URL(baseUrl));
  const name = flags.connection ?? nameFor(settings, baseUrl, isElsewhere ? undefined : (server as ServerName));
  const [holder, saved] =
    Object.entries(settings.connections ?? {}).find(([, one]) => apiRoot(one.provider, one.baseUrl) === baseUrl) ?? [];
  if (holder && holder !== name) {
    throw new Problem(`That address is already registered as "${holder}".`, `Give --connection ${holder}.`);
  }

  if (flags.key !== undefined) {
    if (!flags.key) throw new Problem("--key-stdin found no key.", "Pipe the key in, on one line.");
    const fault = keyFault(flags.key, new URL(baseUrl));
    if (fault) throw fault;
    return { name, connection: { provider, baseUrl, keychain: true }, key: flags.key };
  }
  if (flags.keyEnv !== undefined && !VARIABLE_NAME.test(flags.keyEnv)) {
    throw new Problem("--key-env takes the name of a variable, not its value.", "Give one such as OPENAI_API_KEY.");
  }
  // A key stays with its address: a connection that moves has none until it is given one.
  const own = isProvidersOwn(provider, new URL(baseUrl)) ? { keyVariable: SERVERS[provider].keyVariable } : {};
  const source = flags.keyEnv ? { keyVariable: flags.keyEnv } : (saved ?? own);
  return { name, connection: { ...source, provider, baseUrl } };
}

async function choice(
  flags: PlanFlags,
  saved: Choice | "off" | undefined,
  register: Registration | undefined,
  offer: (server: Registration) => Promise<string>,
): Promise<Choice | undefined> {
  const before = saved === "off" ? undefined : saved;
  const connection = register?.name ?? before?.connection;
  if (!connection) {
    throw new Problem(
      "There is no connection for that model to point to.",
      "Add --provider or --connection, or --for.",
    );
  }
  const kept = before?.connection === connection ? before : undefined;
  const model = oneLine(flags.model ?? "") || kept?.model || (await offer(register as Registration));
  return { connection, model, effort: flags.effort ?? (kept?.model === model ? kept.effort : undefined) };
}

async function onlyModel({ connection, key }: Registration, keys: KeyStore): Promise<string> {
  if (connection.provider === "anthropic") return DEFAULT_ANTHROPIC_MODEL;
  const [first, ...others] = await listModels(connection, key ?? (await keyFor(connection, keys)));
  const { host } = new URL(connection.baseUrl);
  if (!first) throw new Problem(`${host} lists no model.`, "Load one, or name it with --model.", EXIT.unavailable);
  if (others.length === 0) return first;
  const named = [first, ...others].slice(0, MODELS_NAMED).join(", ") + (others.length >= MODELS_NAMED ? ", …" : "");
  throw new Problem(`${host} offers ${others.length + 1} models: ${named}`, "Choose one with --model.");
}

function ceilings(flags: PlanFlags, settings: Settings): Plan["ceilings"] {
  const entries = CEILING_KINDS.flatMap((kind) => {
    const text = flags[`${kind}Ceiling`];
    if (text === undefined) return [];
    const amount = parseAmount(text);
    if (amount === undefined) {
      throw new Problem(`--${kind}-ceiling is not an amount.`, "Give a plain number, such as 5, 0.50 or 1000.");
    }
    return [[kind, { amount, currency: currency(flags) ?? ceilingsOf(settings)[kind].currency }]];
  });
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

function currency(flags: PlanFlags): string | undefined {
  const code = flags.currency === undefined ? undefined : parseCurrency(flags.currency);
  if (code || flags.currency === undefined) return code;
  throw new Problem(`"${oneLine(flags.currency)}" is not a currency.`, "Give a three-letter code, such as USD or EUR.");
}

/** For the model that is being chosen; failing that, for the one in use, or of two the one that lacks a price. */
async function price(flags: PlanFlags, settings: Settings, plan: Plan, roles: Role[]): Promise<SavedPrice> {
  const rates = parseRates(flags.price as string);
  if (!rates) {
    throw new Problem(
      "--price is not IN/OUT, or IN/OUT/CACHE-READ/CACHE-WRITE.",
      "Give one such as 2/10 or 2/10/0.2/2.5.",
    );
  }
  const all = roles.flatMap((role) => {
    const chosen = plan[role];
    if (!chosen || chosen === "off") return chooseTarget(role, settings) ?? [];
    return { ...savedConnection(settings, chosen.connection), model: chosen.model };
  });
  const targets = [...new Map(all.map((target) => [`${target.baseUrl} ${target.model}`, target])).values()];
  const prices = await Promise.all(targets.map((target) => priceOf(target, settings)));
  const [target, other] = targets.length > 1 ? targets.filter((_, at) => !prices[at]) : targets;
  if (!target || other) {
    throw targets.length > 1
      ? new Problem("Authoring and agents use different models.", "Add --for authoring or --for agents.")
      : new Problem("There is no model to give a price to.", "Add --provider and --model.");
  }
  const usual = ceilingsOf(settings)[flags.for === "agents" ? "run" : "authoring"].currency;
  return { model: target.model, host: new URL(target.baseUrl).host, ...rates, currency: currency(flags) ?? usual };
}
