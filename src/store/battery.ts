import type { Regression } from "../correcting/expectation.ts";
import { type Content, type Place, readContent, writeContent } from "./content.ts";
import { declareTables, hasDatabase, transaction } from "./database.ts";

/** Where a case of the battery is filed. It outlives the case's erasure, so that the case is seen to retire. */
export interface Entry {
  /** Higher for whatever was added or changed later. */
  seq: number;
  place: Required<Place>;
}

const NAME = "regression";

const tables = declareTables(`
  CREATE TABLE IF NOT EXISTS battery (
    seq INTEGER PRIMARY KEY AUTOINCREMENT, agent TEXT NOT NULL, kind TEXT NOT NULL, owner TEXT NOT NULL,
    part TEXT NOT NULL, UNIQUE (agent, kind, owner, part)
  ) STRICT;
`);

/** In the order of their simulations or runs, and then of their numbers. */
export function batteryEntries(agent: string): Entry[] {
  if (!hasDatabase()) return [];
  const sql = `SELECT seq, agent, kind, owner AS id, part FROM battery WHERE agent = ?
    ORDER BY min(seq) OVER (PARTITION BY owner), CAST(part AS INTEGER)`;
  return tables.all<Entry["place"] & { seq: number }>(sql, agent).map(({ seq, ...place }) => ({ seq, place }));
}

export function latestEntry(agent: string): number {
  return tables.get<{ seq: number | null }>("SELECT max(seq) AS seq FROM battery WHERE agent = ?", agent)?.seq ?? 0;
}

export function readRegression(place: Place): Content<Regression> {
  return readContent(place, NAME);
}

/** In place of whatever the battery had for that case. */
export function saveRegression(place: Place, regression: Regression): void {
  transaction(() => {
    writeContent(place, NAME, regression);
    tables.run("INSERT OR REPLACE INTO battery (agent, kind, owner, part) VALUES (?,?,?,?)", ...keyOf(place));
  });
}

export function dropRegression(place: Place): void {
  tables.run("DELETE FROM battery WHERE agent = ? AND kind = ? AND owner = ? AND part = ?", ...keyOf(place));
}

function keyOf({ agent, kind, id, part = "" }: Place): string[] {
  return [agent, kind, id, part];
}

/** What a case is called in a battery's report: a run's id, or a simulation's with the case's number. */
export function labelOf({ id, part }: Place): string {
  return part ? `${id}/${part}` : id;
}
