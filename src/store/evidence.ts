import { latestEntry } from "./battery.ts";
import { declareTables, hasDatabase } from "./database.ts";
import type { Simulation } from "./simulations.ts";

/** A simulation is reviewed once this many of its cases are, or all that can be if it has fewer. */
export const CASES_TO_REVIEW = 5;

export type Verdict = "right" | "corrected";

// None of this is customer data, so it outlives erasure.
const tables = declareTables(`
  CREATE TABLE IF NOT EXISTS verdicts (
    simulation TEXT NOT NULL, version TEXT NOT NULL, number INTEGER NOT NULL, verdict TEXT NOT NULL,
    PRIMARY KEY (simulation, version, number)
  ) STRICT;
  CREATE TABLE IF NOT EXISTS reviewed_versions (
    agent TEXT NOT NULL, version TEXT NOT NULL, PRIMARY KEY (agent, version)
  ) STRICT;
  CREATE TABLE IF NOT EXISTS battery_results (
    agent TEXT NOT NULL, version TEXT NOT NULL, passed INTEGER NOT NULL, through INTEGER NOT NULL,
    PRIMARY KEY (agent, version)
  ) STRICT;
`);

/** Whether the author has reviewed a simulation of this very version. */
export function isReviewed(agent: string, digest: string): boolean {
  const sql = "SELECT 1 FROM reviewed_versions WHERE agent = ? AND version = ?";
  return hasDatabase() && tables.get(sql, agent, digest) !== undefined;
}

/** Whether this version passed when it was last tested, with no case added or corrected since. */
export function batteryPassed(agent: string, digest: string): boolean {
  const sql = "SELECT through FROM battery_results WHERE agent = ? AND version = ? AND passed";
  const row = hasDatabase() && tables.get<{ through: number }>(sql, agent, digest);
  return row ? row.through >= latestEntry(agent) : false;
}

/** `through` is the latest entry that the battery had when the test began. */
export function recordBattery(agent: string, digest: string, passed: boolean, through: number): void {
  tables.run("INSERT OR REPLACE INTO battery_results VALUES (?,?,?,?)", agent, digest, Number(passed), through);
}

export function recordVerdict(simulation: string, digest: string, number: number, verdict: Verdict): void {
  tables.run("INSERT OR REPLACE INTO verdicts VALUES (?,?,?,?)", simulation, digest, number, verdict);
}

/** By the number of the case. */
export function verdictsOn({ id }: Pick<Simulation, "id">, digest: string): Map<number, Verdict> {
  const sql = "SELECT number, verdict FROM verdicts WHERE simulation = ? AND version = ?";
  return new Map(
    tables.all<{ number: number; verdict: Verdict }>(sql, id, digest).map((it) => [it.number, it.verdict]),
  );
}

export function recordReviewed(agent: string, digest: string): void {
  tables.run("INSERT OR IGNORE INTO reviewed_versions VALUES (?,?)", agent, digest);
}

export function forgetVerdicts(simulation: string, number: number): void {
  tables.run("DELETE FROM verdicts WHERE simulation = ? AND number = ?", simulation, number);
}
