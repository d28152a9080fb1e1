import { hasDatabase } from "../store/database.ts";
import type { Money } from "../text/money.ts";
import { ledger } from "./ledger.ts";
import { fromMicros } from "./money.ts";

export type Grouping = "purpose" | "agent" | "model" | "day" | "run" | "simulation";

const RUNS_MEASURED = 100;

export interface SpendLine {
  name: string | null;
  calls: number;
  inputTokens: number;
  outputTokens: number;
  cost: Money;
  /** The part of the cost that is a worst case, for calls in flight or whose outcome is unknown. */
  unsettled: Money;
}

type Row = Omit<SpendLine, "cost" | "unsettled"> & { currency: string; micros: number; unsettled: number };

/** From the day `since`, dearest first, or latest first by day. Without `by`, the total in each currency. */
export function spendSince(since: string, by?: Grouping, agent?: string): SpendLine[] {
  if (!hasDatabase()) return [];
  const rows = ledger.all<Row>(
    `SELECT ${by ?? "NULL"} AS name, currency, count(*) AS calls, sum(input_tokens) AS inputTokens,
       sum(output_tokens) AS outputTokens, sum(micros) AS micros,
       sum(iif(outcome IN ('open', 'unknown'), micros, 0)) AS unsettled
     FROM calls WHERE day >= ?1 AND (?2 IS NULL OR agent = ?2)
     GROUP BY name, currency ORDER BY ${by === "day" ? "name" : "sum(micros)"} DESC, name`,
    since,
    agent ?? null,
  );
  return rows.map(({ micros, unsettled, currency, ...counts }) => ({
    ...counts,
    cost: fromMicros(micros, currency),
    unsettled: fromMicros(unsettled, currency),
  }));
}

/** The mean cost of an agent's latest runs on one model, rehearsed or real. Those that cost nothing did not run. */
export function measuredRuns(
  agent: string,
  model: string,
  currency: string,
): { runs: number; mean: number } | undefined {
  if (!hasDatabase()) return undefined;
  const row = ledger.get<{ runs: number; micros: number }>(
    `SELECT count(*) AS runs, avg(micros) AS micros FROM (
       SELECT micros FROM budgets WHERE agent = ? AND kind = 'run' AND model = ? AND currency = ? AND micros > 0
       ORDER BY rowid DESC LIMIT ${RUNS_MEASURED})`,
    ...[agent, model, currency],
  );
  return row?.runs ? { runs: row.runs, mean: fromMicros(row.micros, currency).amount } : undefined;
}
