import type { Answer, Decision } from "../runner/events.ts";
import { keptContent, writeContent } from "./content.ts";
import { declareTables, hasDatabase } from "./database.ts";
import { placeOfRun, type RunRow } from "./runs.ts";

/** Something that a run wants of a person. What it says is in the run's content, at the event that it names. */
export interface Item {
  id: number;
  run: string;
  agent: string;
  /** The place of the event that gave rise to it. For a wait, that is the wait's id too. */
  event: number;
  kind: "hold" | "question" | "task" | "handOver" | "failure";
  at: string;
  /** `replied` is a reply that the run has yet to take in. `withdrawn` was no longer wanted before anyone replied. */
  state: "open" | "replied" | "closed" | "withdrawn";
  by: string | null;
}

const tables = declareTables(`
  CREATE TABLE IF NOT EXISTS inbox (
    id INTEGER PRIMARY KEY, run TEXT NOT NULL, agent TEXT NOT NULL, event INTEGER NOT NULL, kind TEXT NOT NULL,
    at TEXT NOT NULL, state TEXT NOT NULL, by TEXT, UNIQUE (run, event)
  ) STRICT;
  CREATE INDEX IF NOT EXISTS inbox_open ON inbox (id) WHERE state = 'open';
`);

export function addItem(run: RunRow, event: number, kind: Item["kind"]): void {
  const sql = "INSERT INTO inbox VALUES (NULL, ?, ?, ?, ?, ?, 'open', NULL)";
  tables.run(sql, run.id, run.agent, event, kind, new Date().toISOString());
}

export function findItem(id: number): Item | undefined {
  return hasDatabase() ? tables.get<Item>("SELECT * FROM inbox WHERE id = ?", id) : undefined;
}

/** `event` is a wait's id. */
export function itemAt(run: string, event: number): Item | undefined {
  return tables.get<Item>("SELECT * FROM inbox WHERE run = ? AND event = ?", run, event);
}

export function itemsOfRun(run: string): Item[] {
  return tables.all<Item>("SELECT * FROM inbox WHERE run = ? ORDER BY event", run);
}

/** Oldest first. */
export function openItems(agent?: string): Item[] {
  if (!hasDatabase()) return [];
  const sql = "SELECT * FROM inbox WHERE state = 'open' AND (?1 IS NULL OR agent = ?1) ORDER BY id";
  return tables.all<Item>(sql, agent ?? null);
}

/** Whether someone has replied to the run, and it has yet to take that in. Cheap enough to poll. */
export function hasReplies(run: string): boolean {
  return tables.get("SELECT 1 FROM inbox WHERE run = ? AND state = 'replied'", run) !== undefined;
}

export function setItemState({ id, by }: Item, state: Item["state"]): void {
  tables.run("UPDATE inbox SET state = ?, by = ? WHERE id = ?", state, by, id);
}

export function keepReply(item: Item, reply: Decision | Answer): void {
  writeContent(placeOfRun({ id: item.run, agent: item.agent }), `reply-${item.event}`, reply);
  setItemState({ ...item, by: reply.by ?? null }, "replied");
}

export function replyTo<Reply extends Decision | Answer>(item: Item): Reply | undefined {
  return keptContent<Reply>(placeOfRun({ id: item.run, agent: item.agent }), `reply-${item.event}`);
}
