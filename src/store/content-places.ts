import { rmSync } from "node:fs";
import { Problem } from "../problem.ts";
import { databasePath, declareTables, privatePath, scrubDeleted, transaction } from "./database.ts";
import { explained } from "./files.ts";
import { DEFAULT_RETENTION_DAYS } from "./settings.ts";
import { readSettingsFile } from "./settings-file.ts";
import { appendTrail, id } from "./trail.ts";

const DAY_MS = 86_400_000;

export interface Owner {
  kind: "simulation" | "run";
  id: string;
  agent: string;
}

/** What is erased as one, such as a case with all that came of it. A run needs no `part`: it is one place. */
export interface Place extends Owner {
  part?: string;
}

export type PlaceKept = Required<Place> & { row: number };
export type ErasureCause = "simulation" | "run" | "agent" | "subject" | "retention";

// An erased place keeps its row and nothing else, not even a digest that a guess could be checked against.
export const contentTables = declareTables(`
  CREATE TABLE IF NOT EXISTS content_places (
    id INTEGER PRIMARY KEY, kind TEXT NOT NULL, owner TEXT NOT NULL, part TEXT NOT NULL, agent TEXT NOT NULL,
    made_at TEXT NOT NULL, erased_at TEXT, cause TEXT, UNIQUE (kind, owner, part)
  ) STRICT;
  CREATE INDEX IF NOT EXISTS content_places_by_agent ON content_places (agent);
  CREATE INDEX IF NOT EXISTS content_places_by_age ON content_places (made_at) WHERE erased_at IS NULL;
  CREATE TABLE IF NOT EXISTS content (
    place INTEGER NOT NULL, name TEXT NOT NULL, json TEXT NOT NULL, UNIQUE (place, name)
  ) STRICT;
`);

export const KEPT_PLACES =
  "SELECT id AS row, kind, owner AS id, part, agent FROM content_places WHERE erased_at IS NULL";

let checked: string | undefined;

/** A folder for files made from an owner's content. It goes when any of that content does. */
export function derivedPath({ kind, id }: Owner, ...parts: string[]): string {
  return privatePath(`${kind}s`, id, ...parts);
}

export function retentionDays(): number {
  return readSettingsFile().retentionDays ?? DEFAULT_RETENTION_DAYS;
}

/** Those kept for `days` whole days, not counting the day (in UTC) on which they came. */
export function placesOlderThan(days: number): PlaceKept[] {
  const firstDayKept = new Date(Date.now() - days * DAY_MS).toISOString().slice(0, 10);
  return withCopies(contentTables.all<PlaceKept>(`${KEPT_PLACES} AND made_at < ?`, firstDayKept));
}

/** Adds the simulated cases that were copied from any of these runs, which are named by their run's id. */
export function withCopies(places: PlaceKept[]): PlaceKept[] {
  const runs = places.flatMap(({ kind, id }) => (kind === "run" ? id : []));
  if (runs.length === 0) return places;
  const copies = contentTables.all<PlaceKept>(
    `${KEPT_PLACES} AND content_places.id IN (SELECT place FROM content
       WHERE name = 'case' AND json_extract(json, '$.name') IN (SELECT value FROM json_each(?)))`,
    JSON.stringify(runs),
  );
  const rows = new Set(places.map(({ row }) => row));
  return [...places, ...copies.filter(({ row }) => !rows.has(row))];
}

/** Applies the retention setting, once a day in each process that touches the store. */
export function expireContent(): void {
  const today = `${databasePath()} ${Math.floor(Date.now() / DAY_MS)}`;
  if (checked === today) return;
  const expired = placesOlderThan(retentionDays());
  checked = today;
  if (expired.length === 0) return;
  emptyPlaces(expired, "retention");
  // The caller may be inside a transaction, where the files cannot be rewritten.
  setImmediate(() => {
    try {
      scrubFiles();
    } catch (error) {
      // Another process is busy with the database. The rows are overwritten already, and the next erasure scrubs.
      if (!(error instanceof Problem)) throw error;
    }
  });
}

/** Deletes what these places hold, with an entry in the trail for each owner. Follow it with `scrubFiles`. */
export function emptyPlaces(places: PlaceKept[], cause: ErasureCause): void {
  const owners = new Map<string, Owner & { count: number }>();
  const at = new Date().toISOString();
  transaction(() => {
    for (const place of places) {
      const sql = "UPDATE content_places SET erased_at = ?, cause = ? WHERE id = ? AND erased_at IS NULL";
      if (contentTables.run(sql, at, cause, place.row) === 0) continue;
      contentTables.run("DELETE FROM content WHERE place = ?", place.row);
      const folder = derivedPath(place);
      owners.set(folder, { ...place, count: (owners.get(folder)?.count ?? 0) + 1 });
    }
    for (const [folder, owner] of owners) {
      appendTrail("erasure", { by: id(cause), agent: id(owner.agent), [owner.kind]: id(owner.id), parts: owner.count });
      explained(`Could not remove ${folder}`, "Mend the folder's permissions, then try again.", () =>
        rmSync(folder, { recursive: true, force: true }),
      );
    }
  });
}

/** Overwriting deleted rows misses the copies that SQLite leaves when it moves rows, so the file is rebuilt. */
export function scrubFiles(): void {
  contentTables.run("VACUUM");
  scrubDeleted();
}
