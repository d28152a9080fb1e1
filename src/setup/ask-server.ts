import { askText, type Dialog, pick } from "../dialog/dialog.ts";
import type { Option } from "../dialog/prompt.ts";
import { addressFault, apiRoot } from "../model/address.ts";
import { isLoopback, isProvidersOwn, PROVIDERS, type Provider } from "../model/connection.ts";
import { keyFault } from "../model/keys.ts";
import { type SavedConnection, type Settings, VARIABLE_NAME } from "../store/settings.ts";
import { nameFor, type Registration, SERVERS, type ServerName, savedConnection } from "./plan.ts";
import { keySourceToText } from "./summary.ts";

const SAVED = "saved:";

/** Undefined for no model. `isSet` says whether a variable holds anything. */
export function* askServer(settings: Settings, isSet: (variable: string) => boolean): Dialog<Registration | undefined> {
  const picked = yield* pick({
    title: "Where does the model run?",
    help: "Sayback contacts only the address that you choose.",
    options: serverOptions(settings),
  });
  if (picked === "none") return undefined;
  if (picked.startsWith(SAVED)) {
    const name = picked.slice(SAVED.length);
    return { name, connection: savedConnection(settings, name) };
  }

  const server = picked === "other" ? undefined : (picked as ServerName);
  const isHosted = server === "anthropic" || server === "openai";
  const baseUrl = isHosted ? SERVERS[server].baseUrl : yield* askAddress(server);
  const provider = server ? SERVERS[server].provider : yield* askProtocol();
  const place = { provider, baseUrl: apiRoot(provider, baseUrl) };
  const name = nameFor(settings, place.baseUrl, server);
  if (server && isLoopback(new URL(baseUrl))) return { name, connection: place };
  const { key, ...source } = yield* askKey(place, isSet);
  return { name, connection: { ...place, ...source }, key };
}

function serverOptions({ connections = {} }: Settings): Option[] {
  const saved = Object.entries(connections).map(([name, connection]) => ({
    value: SAVED + name,
    label: `${name} (already connected)`,
    detail: `${connection.baseUrl}, ${keySourceToText(connection)}`,
  }));
  const known = Object.entries(SERVERS).map(([value, server]) => ({
    value,
    label: server.label,
    detail:
      "keyVariable" in server ? "Hosted: needs a key, and costs money." : "On this computer: free, with no account.",
  }));
  return [
    ...saved,
    ...known,
    { value: "other", label: "Another address", detail: "A server or gateway of your own, or another provider." },
    { value: "none", label: "Nowhere: switch the authoring model off", detail: "Authors pick from lists instead." },
  ];
}

function askAddress(server: ServerName | undefined): Dialog<string> {
  return askText({
    title: server ? `What is ${SERVERS[server].label}'s address?` : "What is its address?",
    ...(server ? { initial: SERVERS[server].baseUrl } : { example: "https://models.example.com/v1" }),
    check: (text) => addressFault(text.trim()),
  });
}

function askProtocol(): Dialog<Provider> {
  return pick<Provider>({
    title: "Which API does it speak?",
    options: [
      { value: "openai", label: "OpenAI's", detail: "Most servers and gateways do." },
      { value: "anthropic", label: "Anthropic's" },
    ],
  });
}

function* askKey(
  { provider, baseUrl }: SavedConnection,
  isSet: (variable: string) => boolean,
): Dialog<Pick<SavedConnection, "keyVariable" | "keychain"> & { key?: string }> {
  const url = new URL(baseUrl);
  if (url.protocol === "http:" && !isLoopback(url)) return {};
  const usual = isProvidersOwn(provider, url) ? PROVIDERS[provider].keyVariable : undefined;
  const source = yield* pick({
    title: "Where is its key?",
    help: `It is never written to a file, and goes only to ${url.host}.`,
    options: [
      ...(usual && isSet(usual) ? [{ value: "usual", label: `In ${usual}, which is set` }] : []),
      ...(usual ? [] : [{ value: "none", label: "It needs no key" }]),
      { value: "keychain", label: "I will paste it, for the system keychain to keep" },
      { value: "variable", label: "In an environment variable that I will name" },
    ],
  });
  if (source === "none") return {};
  if (source === "usual") return { keyVariable: usual };
  if (source === "keychain") {
    const check = (text: string): string | undefined =>
      text.trim() ? keyFault(text.trim(), url)?.message : "Paste the key, or press Esc to go back.";
    return { keychain: true, key: yield* askText({ title: "Paste the key", secret: true, check }) };
  }
  const keyVariable = yield* askText({
    title: "What is the variable called?",
    ...(usual ? { initial: usual } : { example: "MODEL_API_KEY" }),
    check: (text) => (VARIABLE_NAME.test(text.trim()) ? undefined : "Give its name, in capitals, and not the key."),
  });
  return { keyVariable };
}
