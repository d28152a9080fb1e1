import type { Trust } from "../autonomy/trust.ts";
import { declareTables, hasDatabase } from "./database.ts";

const tables = declareTables("CREATE TABLE IF NOT EXISTS trust (agent TEXT PRIMARY KEY, state TEXT NOT NULL) STRICT;");

export function readTrust(agent: string): Trust | undefined {
  const row = hasDatabase() && tables.get<{ state: string }>("SELECT state FROM trust WHERE agent = ?", agent);
  return row ? JSON.parse(row.state) : undefined;
}

export function writeTrust(agent: string, trust: Trust | undefined): void {
  if (trust) tables.run("INSERT OR REPLACE INTO trust VALUES (?, ?)", agent, JSON.stringify(trust));
  else tables.run("DELETE FROM trust WHERE agent = ?", agent);
}
