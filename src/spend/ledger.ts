import type { Usage } from "../model/model.ts";
import { declareTables, transaction } from "../store/database.ts";
import type { CeilingKind } from "../store/settings.ts";
import { appendTrail, type Facts, id } from "../store/trail.ts";
import { MICROS } from "../text/money.ts";

/**
 * Whose money a call is. Authoring counts against the day. A run in a simulation names both, and counts against
 * both. The id of a run or a simulation is unique in the home, and the same when it is resumed.
 */
export type Account =
  | { authoring: true; agent?: string; run?: never; simulation?: never }
  | { authoring?: never; agent: string; run: string; simulation?: string }
  | { authoring?: never; agent: string; run?: string; simulation: string };

export interface Budget {
  kind: CeilingKind;
  name: string;
}

export interface Booking {
  account: Account;
  model: string;
  host: string;
  pass: string;
  /** The digest of what is sent. */
  request: string;
  currency: string;
  /** The worst case, in millionths. */
  reserved: number;
}

export interface Reservation extends Booking {
  /** Its number in the trail. */
  call: number;
  budgets: Budget[];
}

export interface Shortfall {
  budget: Budget;
  /** Under the ceiling, in millionths. */
  left: number;
}

/** `unknown` may have been billed, so its reservation stands. */
export type Outcome = { kind: "used"; usage: Usage; cost: number } | { kind: "unbilled" | "unknown" };

// A call's `micros` is its reservation until it is settled. A budget's is the sum of its calls'.
export const ledger = declareTables(`
  CREATE TABLE IF NOT EXISTS calls (
    id INTEGER PRIMARY KEY, day TEXT NOT NULL, purpose TEXT NOT NULL, agent TEXT, run TEXT, simulation TEXT,
    model TEXT NOT NULL, currency TEXT NOT NULL, micros INTEGER NOT NULL, outcome TEXT NOT NULL DEFAULT 'open',
    input_tokens INTEGER NOT NULL DEFAULT 0, output_tokens INTEGER NOT NULL DEFAULT 0
  ) STRICT;
  CREATE INDEX IF NOT EXISTS calls_by_day ON calls (day);
  CREATE TABLE IF NOT EXISTS budgets (
    kind TEXT NOT NULL, name TEXT NOT NULL, currency TEXT NOT NULL, agent TEXT, model TEXT NOT NULL,
    micros INTEGER NOT NULL, UNIQUE (kind, name, currency)
  ) STRICT;
  CREATE INDEX IF NOT EXISTS budgets_by_agent ON budgets (agent, kind, model);
`);

/** By this machine's calendar, as YYYY-MM-DD. */
export function dayOf(date: Date): string {
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

export function budgetsOf({ authoring, run, simulation }: Account): Budget[] {
  const names = { authoring: authoring && dayOf(new Date()), run, simulation };
  return Object.entries(names).flatMap(([kind, name]) => (name === undefined ? [] : ({ kind, name } as Budget)));
}

/** In millionths, open reservations included. */
export function spentOn({ kind, name }: Budget, currency: string): number {
  const sql = "SELECT micros FROM budgets WHERE kind = ? AND name = ? AND currency = ?";
  return ledger.get<{ micros: number }>(sql, kind, name, currency)?.micros ?? 0;
}

/** Books a call's worst case against each of its budgets, if all of them have room. */
export function reserve(booking: Booking, ceilingOf: (kind: CeilingKind) => number): Reservation | Shortfall {
  const { account, model, currency, reserved } = booking;
  const { agent = null, run = null, simulation = null } = account;
  return transaction(() => {
    const budgets = budgetsOf(account);
    for (const budget of reserved > 0 ? budgets : []) {
      const left = Math.round(ceilingOf(budget.kind) * MICROS) - spentOn(budget, currency);
      if (reserved > left) return { budget, left };
    }
    const call = appendTrail("call", { ...factsOf(booking), reserved: reserved / MICROS, currency: id(currency) });
    ledger.run(
      "INSERT INTO calls (id, day, purpose, agent, run, simulation, model, currency, micros) VALUES (?,?,?,?,?,?,?,?,?)",
      ...[call, dayOf(new Date()), budgets.at(-1)?.kind ?? null, agent, run, simulation, model, currency, reserved],
    );
    for (const { kind, name } of budgets) {
      ledger.run(
        "INSERT INTO budgets VALUES (?,?,?,?,?,?) ON CONFLICT DO UPDATE SET micros = micros + excluded.micros",
        ...[kind, name, currency, agent, model, reserved],
      );
    }
    return { ...booking, call, budgets };
  }, "quick");
}

/** Replaces a reservation with what the call cost, in the budgets that it was booked against. */
export function settle({ call, budgets, currency, reserved }: Reservation, outcome: Outcome): void {
  const usage = outcome.kind === "used" ? outcome.usage : undefined;
  const cost = outcome.kind === "used" ? outcome.cost : outcome.kind === "unknown" ? reserved : 0;
  transaction(() => {
    ledger.run(
      "UPDATE calls SET micros = ?, outcome = ?, input_tokens = ?, output_tokens = ? WHERE id = ?",
      ...[cost, outcome.kind, usage?.inputTokens ?? 0, usage?.outputTokens ?? 0, call],
    );
    for (const { kind, name } of budgets) {
      const sql = "UPDATE budgets SET micros = micros + ? WHERE kind = ? AND name = ? AND currency = ?";
      ledger.run(sql, cost - reserved, kind, name, currency);
    }
    const money = { cost: cost / MICROS, currency: id(currency) };
    appendTrail("settlement", { call, outcome: id(outcome.kind), ...usage, ...money });
  }, "quick");
}

export function factsOf({ account, model, host, pass, request }: Omit<Booking, "currency" | "reserved">): Facts {
  const { agent, run, simulation } = account;
  const whose = { agent: id(agent), run: id(run), simulation: id(simulation) };
  return { model: id(model), host: id(host), pass: id(pass), ...whose, request: id(request) };
}
