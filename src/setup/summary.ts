import { chooseTarget, ROLES, type Role, type Target } from "../model/choose.ts";
import { CEILING_NAMES, ceilingsOf } from "../spend/money.ts";
import { type Price, priceOf, priceToText } from "../spend/prices.ts";
import { priceFault } from "../spend/refusals.ts";
import {
  CEILING_KINDS,
  type CeilingKind,
  DEFAULT_RETENTION_DAYS,
  type SavedConnection,
  type Settings,
} from "../store/settings.ts";
import type { Rates } from "../text/money.ts";
import { type Money, moneyToText } from "../text/money.ts";

export const ROLE_CEILINGS: Record<Role, CeilingKind[]> = { authoring: ["authoring"], agents: ["run", "simulation"] };
type InUse = Target & { price: (Rates & Pick<Price, "currency" | "source">) | null };

/** What is in force: the settings, under the environment. */
export interface Summary extends Record<Role, InUse | null> {
  connections: Record<string, SavedConnection>;
  ceilings: Record<CeilingKind, Money>;
  scriptedDecisions: boolean;
  retentionDays: number;
  warnings: string[];
}

export async function summarise(settings: Settings): Promise<{ summary: Summary; rows: string[][] }> {
  const { connections = {}, scriptedDecisions = false, retentionDays = DEFAULT_RETENTION_DAYS } = settings;
  const summary: Summary = {
    connections,
    authoring: null,
    agents: null,
    ceilings: ceilingsOf(settings),
    scriptedDecisions,
    retentionDays,
    warnings: [],
  };
  const rows = Object.entries(connections).map(([name, one]) => [
    "Connection",
    `${name}: ${one.baseUrl}, ${keySourceToText(one)}`,
  ]);
  const warnings = new Set<string>();
  for (const role of ROLES) {
    const target = chooseTarget(role, settings);
    const label = role === "authoring" ? "Authoring" : "Agents";
    if (!target) {
      rows.push([label, role === "authoring" ? "no model: authors pick from lists" : "no model"]);
      continue;
    }
    const price = await priceOf(target, settings);
    summary[role] = {
      ...target,
      price: price ? { ...price.ratesFor(0), currency: price.currency, source: price.source } : null,
    };
    const effort = target.effort ? `, ${target.effort} effort` : "";
    rows.push([label, `${target.model} at ${new URL(target.baseUrl).host}${effort} (${priceToText(price)})`]);
    const fault = priceFault(target, price, summary.ceilings, ROLE_CEILINGS[role]);
    if (fault) warnings.add(`${fault.message} ${fault.next}`);
  }
  const overriding = ["SAYBACK_PROVIDER", "SAYBACK_MODEL", "SAYBACK_BASE_URL"].filter((name) => process.env[name]);
  if (overriding.length > 0 && (settings.authoring || settings.agents)) {
    warnings.add(`The environment beats the saved choice: unset ${overriding.join(", ")} to use that.`);
  }
  for (const kind of CEILING_KINDS)
    rows.push(["Ceiling", `${moneyToText(summary.ceilings[kind])} for ${CEILING_NAMES[kind]}`]);
  rows.push(
    ["Decisions", scriptedDecisions ? "any script run by this system account may decide" : "need a terminal"],
    ["Retention", `${retentionDays} ${retentionDays === 1 ? "day" : "days"} for cases and runs' data`],
  );
  return { summary: { ...summary, warnings: [...warnings] }, rows };
}

export function keySourceToText({ keyVariable, keychain }: SavedConnection): string {
  return keyVariable ? `the key in ${keyVariable}` : keychain ? "the key in the system keychain" : "no key";
}
