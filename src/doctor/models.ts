import { chooseConnection, chooseTarget, ROLES, type Role } from "../model/choose.ts";
import { type KeyStore, keyFor, systemKeychain } from "../model/keys.ts";
import { isListed, listModels } from "../model/listing.ts";
import { Problem } from "../problem.ts";
import { savedConnection } from "../setup/plan.ts";
import { keySourceToText, ROLE_CEILINGS } from "../setup/summary.ts";
import { budgetsOf, spentOn } from "../spend/ledger.ts";
import { ceilingsOf, fromMicros } from "../spend/money.ts";
import { isFree, priceOf, priceToText, worstCostOf } from "../spend/prices.ts";
import { priceFault } from "../spend/refusals.ts";
import { readSettings, type SavedConnection, type Settings } from "../store/settings.ts";
import { MICROS, moneyToText } from "../text/money.ts";
import { type Finding, probe } from "./finding.ts";

/** About what one call reserves, with its room to think. */
const USUAL_CALL = { requestBytes: 20_000, maxOutputTokens: 10_000 };
const MODELS_NAMED = 8;

type Lister = (connection: SavedConnection) => Promise<string[]>;

/** Asks each address for its models, once, which costs nothing. */
export async function checkModels(keys: KeyStore = systemKeychain): Promise<Finding[]> {
  let settings: Settings = {};
  const read = await probe("settings", async () => {
    settings = await readSettings();
    return { status: "ok", detail: "" };
  });
  if (read.status === "fail") return [read];

  const listings = new Map<string, Promise<string[]>>();
  const list: Lister = (connection) => {
    const listing =
      listings.get(connection.baseUrl) ?? keyFor(connection, keys).then((key) => listModels(connection, key));
    listings.set(connection.baseUrl, listing);
    return listing;
  };
  const connections = Object.keys(settings.connections ?? {}).map((name) =>
    probe(name, async () => {
      const connection = savedConnection(settings, name);
      await list(connection);
      return { status: "ok", detail: `${connection.baseUrl} answers, with ${keySourceToText(connection)}.` };
    }),
  );
  return Promise.all([
    ...connections,
    ...ROLES.map((role) => probe(role, () => checkRole(role, settings, list, keys))),
  ]);
}

async function checkRole(
  role: Role,
  settings: Settings,
  list: Lister,
  keys: KeyStore,
): Promise<Omit<Finding, "subject">> {
  const target = chooseTarget(role, settings);
  if (!target) {
    if (settings[role] === "off") return { status: "ok", detail: "Switched off: authors pick from lists." };
    const lack = role === "authoring" ? "authors pick from lists" : "agents cannot rehearse or run";
    return { status: "warn", detail: `No model, so ${lack}.`, mend: "Run `sayback setup`." };
  }
  await chooseConnection(role, {}, keys);
  const [price, ceilings] = [await priceOf(target, settings), ceilingsOf(settings)];
  const fault = priceFault(target, price, ceilings, ROLE_CEILINGS[role]);
  if (fault || !price) throw fault;

  const [models, { host }] = [await list(target), new URL(target.baseUrl)];
  const choose = `Choose with \`sayback setup\`${process.env.SAYBACK_MODEL ? ", and unset SAYBACK_MODEL" : ""}.`;
  if (models.length === 0)
    throw new Problem(`${host} lists no model.`, `Load ${target.model} in it, or check the address.`);
  if (!isListed(target.model, models)) {
    const offered = models.slice(0, MODELS_NAMED).join(", ");
    // llama.cpp serves its one model under any name, so this may do no harm.
    const status = models.length === 1 ? "warn" : "fail";
    return { status, detail: `${host} does not list ${target.model}. It offers ${offered}.`, mend: choose };
  }

  const usual = worstCostOf(price, USUAL_CALL.requestBytes, USUAL_CALL.maxOutputTokens);
  for (const kind of isFree(price) ? [] : ROLE_CEILINGS[role]) {
    const [today] = kind === "authoring" ? budgetsOf({ authoring: true }) : [];
    const left = Math.max(0, ceilings[kind].amount * MICROS - (today ? spentOn(today, price.currency) : 0));
    if (left >= usual) continue;
    const [room, call] = [left, usual].map((micros) => moneyToText(fromMicros(micros, price.currency)));
    return {
      status: "warn",
      detail: `The ${kind} ceiling leaves ${room}${today ? " today" : ""}, and a call reserves about ${call}.`,
      mend: `Raise it with \`sayback setup --${kind}-ceiling AMOUNT\`.`,
    };
  }
  return { status: "ok", detail: `${target.model} at ${host} (${priceToText(price)}).` };
}
