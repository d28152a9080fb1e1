import { randomBytes } from "node:crypto";
import { Problem } from "../problem.ts";
import type { Ending } from "../runner/events.ts";
import type { Place } from "./content.ts";
import { declareTables, hasDatabase } from "./database.ts";

/** What is known of a run apart from its content, and so what is left of it after erasure. */
export interface RunRow {
  id: string;
  agent: string;
  /** The digest of the approved version that it began with, and keeps to. */
  version: string;
  /** Whose model makes its moves: ours, or that of a host of `serve`. */
  driver: "model" | "host";
  startedAt: string;
  /**
   * What it has to do next, whether or not a process is doing it: see a sent or approved call through (`acting`),
   * make a move (`going`), or only wait for people (`parked`).
   */
  status: "acting" | "going" | "parked" | "ended";
  /** The worst of its rounds' endings. */
  ending: Ending["kind"] | null;
  /** The process that last took it and has not let go. It may be dead. */
  owner: string | null;
  /** How many entries its journal has. */
  entries: number;
}

const tables = declareTables(`
  CREATE TABLE IF NOT EXISTS runs (
    seq INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, agent TEXT NOT NULL, version TEXT NOT NULL, driver TEXT NOT NULL,
    occurrence TEXT UNIQUE, started_at TEXT NOT NULL, status TEXT NOT NULL, ending TEXT, owner TEXT,
    entries INTEGER NOT NULL
  ) STRICT;
  CREATE INDEX IF NOT EXISTS runs_by_agent ON runs (agent, seq);
  CREATE INDEX IF NOT EXISTS runs_unended ON runs (seq) WHERE ending IS NULL;
`);

const SELECT = "SELECT id, agent, version, driver, started_at AS startedAt, status, ending, owner, entries FROM runs";

export function placeOfRun({ id, agent }: Pick<RunRow, "id" | "agent">): Place {
  return { kind: "run", id, agent };
}

/** Call it in a transaction. `occurrence` is a keyed hash. */
export function addRun(run: Pick<RunRow, "agent" | "version" | "driver" | "owner">, occurrence: string | null): RunRow {
  const id = randomBytes(4).toString("hex");
  if (findRun(id)) return addRun(run, occurrence);
  tables.run(
    "INSERT INTO runs VALUES (NULL, ?, ?, ?, ?, ?, ?, 'going', NULL, ?, 0)",
    ...[id, run.agent, run.version, run.driver, occurrence, new Date().toISOString(), run.owner],
  );
  return runWith(id);
}

export function findRun(id: string): RunRow | undefined {
  return hasDatabase() ? tables.get<RunRow>(`${SELECT} WHERE id = ?`, id) : undefined;
}

export function runWith(id: string): RunRow {
  const run = findRun(id.trim().toLowerCase());
  if (run) return run;
  throw new Problem(`There is no run called "${id}".`, "Run `sayback runs` to see them.");
}

export function runOfOccurrence(occurrence: string): RunRow | undefined {
  return tables.get<RunRow>(`${SELECT} WHERE occurrence = ?`, occurrence);
}

/** Newest first. */
export function latestRuns(agent?: string, most = -1): RunRow[] {
  if (!hasDatabase()) return [];
  if (agent === undefined) return tables.all<RunRow>(`${SELECT} ORDER BY seq DESC LIMIT ?`, most);
  return tables.all<RunRow>(`${SELECT} WHERE agent = ? ORDER BY seq DESC LIMIT ?`, agent, most);
}

/** Oldest first. */
export function unendedRuns(agent?: string): RunRow[] {
  if (!hasDatabase()) return [];
  const sql = `${SELECT} WHERE ending IS NULL AND (?1 IS NULL OR agent = ?1) ORDER BY seq`;
  return tables.all<RunRow>(sql, agent ?? null);
}

export function setOwner(id: string, owner: string | null): void {
  tables.run("UPDATE runs SET owner = ? WHERE id = ?", owner, id);
}

/** False if the run is no longer `run.owner`'s. */
export function saveProgress({ id, owner, status, ending, entries }: RunRow): boolean {
  const sql = "UPDATE runs SET status = ?, ending = ?, entries = ? WHERE id = ? AND owner = ?";
  return tables.run(sql, status, ending, entries, id, owner) > 0;
}
