import { Problem } from "../problem.ts";
import { contentTables, type ErasureCause, expireContent, type Place } from "./content-places.ts";
import { hasDatabase, transaction } from "./database.ts";

export type { ErasureCause, Place } from "./content-places.ts";

export interface Erased {
  state: "erased";
  at: string;
  cause: ErasureCause;
}

export type Content<T> = { state: "kept"; value: T } | Erased | { state: "absent" };

/** Thrown at a write to an erased place, so that work still under way cannot bring its text back. */
export class ContentErased extends Problem {
  constructor({ kind, id }: Place) {
    super(`Data of the ${kind} ${id} has been erased, so it cannot go on.`, "Start it afresh if it is still needed.");
  }
}

const AT_PLACE = "kind = ? AND owner = ? AND part = ?";

/**
 * Keeps a JSON value under a name, in place of what was there. Inside a transaction it is part of that one, and
 * otherwise it is a quick one. Neither `name` nor `place` may hold customer data.
 */
export function writeContent(place: Place, name: string, value: unknown): void {
  expireContent();
  transaction(() => {
    let row = placeRow(place);
    if (row?.erasedAt) throw new ContentErased(place);
    row ??= contentTables.get<PlaceRow>(
      "INSERT INTO content_places (kind, owner, part, agent, made_at) VALUES (?,?,?,?,?) RETURNING id",
      ...[...keyOf(place), place.agent, new Date().toISOString()],
    ) as PlaceRow;
    contentTables.run(
      "INSERT INTO content (place, name, json) VALUES (?,?,?) ON CONFLICT DO UPDATE SET json = excluded.json",
      ...[row.id, name, JSON.stringify(value)],
    );
  }, "quick");
}

export function readContent<T>(place: Place, name: string): Content<T> {
  if (!hasDatabase()) return { state: "absent" };
  expireContent();
  const row = contentTables.get<PlaceRow & { json: string | null }>(
    `SELECT erased_at AS erasedAt, cause, json FROM content_places
     LEFT JOIN content ON place = content_places.id AND name = ? WHERE ${AT_PLACE}`,
    ...[name, ...keyOf(place)],
  );
  if (row?.erasedAt) return { state: "erased", at: row.erasedAt, cause: row.cause };
  return row?.json ? { state: "kept", value: JSON.parse(row.json) } : { state: "absent" };
}

/** The value, for a reader to whom erased and never there are alike. */
export function keptContent<T>(place: Place, name: string): T | undefined {
  return keptValue(readContent<T>(place, name));
}

export function keptValue<T>(content: Content<T>): T | undefined {
  return content.state === "kept" ? content.value : undefined;
}

/** All that is kept under one name for an agent, oldest place first. */
export function contentNamed<T>(agent: string, name: string): T[] {
  if (!hasDatabase()) return [];
  expireContent();
  const sql = `SELECT json FROM content_places JOIN content ON place = content_places.id
    WHERE agent = ? AND name = ? ORDER BY place`;
  return contentTables.all<{ json: string }>(sql, agent, name).map((row) => JSON.parse(row.json));
}

interface PlaceRow {
  id: number;
  erasedAt: string | null;
  cause: ErasureCause;
}

function placeRow(place: Place): PlaceRow | undefined {
  const sql = `SELECT id, erased_at AS erasedAt, cause FROM content_places WHERE ${AT_PLACE}`;
  return contentTables.get<PlaceRow>(sql, ...keyOf(place));
}

function keyOf({ kind, id, part = "" }: Place): string[] {
  return [kind, id, part];
}
