import { dayOf, spentOn } from "../../spend/ledger.ts";
import { ceilingsOf, fromMicros } from "../../spend/money.ts";
import { type Grouping, type SpendLine, spendSince } from "../../spend/report.ts";
import { agentIdOf } from "../../store/agents.ts";
import { hasDatabase } from "../../store/database.ts";
import { readSettings } from "../../store/settings.ts";
import { moneyToText } from "../../text/money.ts";
import { columns } from "../columns.ts";
import { type CommonFlags, printMessage, printResult } from "../output.ts";

const USUAL: Grouping[] = ["purpose", "agent", "model"];
const LINES_SHOWN = 20;

export interface SpendFlags extends CommonFlags {
  days: number;
  by?: Grouping;
  agent?: string;
}

export async function spend(flags: SpendFlags): Promise<void> {
  const ceilings = ceilingsOf(await readSettings());
  const first = new Date();
  const day = dayOf(first);
  first.setDate(first.getDate() - flags.days + 1);
  const since = dayOf(first);
  const { currency } = ceilings.authoring;
  const authoring = fromMicros(hasDatabase() ? spentOn({ kind: "authoring", name: day }, currency) : 0, currency);
  // An agent's spend can outlive its folder.
  const agent =
    flags.agent && (spendSince("", undefined, flags.agent).length > 0 ? flags.agent : agentIdOf(flags.agent));
  const totals = spendSince(since, undefined, agent).map(({ name: _, ...total }) => total);
  const groups = (flags.by ? [flags.by] : USUAL).map((by) => [by, spendSince(since, by, agent)] as const);

  const unsettled = totals.flatMap((total) => (total.unsettled.amount > 0 ? moneyToText(total.unsettled) : []));
  const lines = [
    `Authoring today: ${moneyToText(authoring)} of ${moneyToText(ceilings.authoring)}.`,
    `Since ${since}: ${totals.map(({ cost }) => moneyToText(cost)).join(" and ") || "no calls"}.`,
    ...(unsettled.length > 0
      ? [`Of that, ${unsettled.join(" and ")} is the worst case of calls with no known outcome.`]
      : []),
    ...(totals.length > 0 ? groups.map(([by, group]) => `\n${table(by, group)}`) : []),
  ];
  printResult(
    flags,
    { today: { day, authoring }, ceilings, since, totals, by: Object.fromEntries(groups) },
    lines.join("\n"),
  );
  printMessage("\nNext: `sayback spend --by day`, or `sayback trail` for each call.");
}

function table(by: Grouping, group: SpendLine[]): string {
  const rows = group
    .slice(0, LINES_SHOWN)
    .map(({ name, calls, inputTokens, outputTokens, cost }) => [
      name ?? "(none)",
      ...[calls, inputTokens, outputTokens].map((count) => count.toLocaleString("en")),
      moneyToText(cost),
    ]);
  const more = group.length > LINES_SHOWN ? `\n…and ${group.length - LINES_SHOWN} more, in --json.` : "";
  return columns([[`By ${by}`, "Calls", "Tokens in", "Tokens out", "Cost"], ...rows]) + more;
}
