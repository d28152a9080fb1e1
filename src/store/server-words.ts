import type { Source } from "../catalogue/catalogue.ts";
import { digest } from "../text/digest.ts";
import { declareTables, hasDatabase } from "./database.ts";

// The ordinary words of a typed command. They are kept out of git, in case one is a password, and have no other home.
const table = declareTables(
  "CREATE TABLE IF NOT EXISTS server_words (name TEXT PRIMARY KEY, launch TEXT, words TEXT) STRICT",
);

/** Only for the command that they were typed in. */
export function readWords({ name, launch }: Source): Record<string, string> {
  const sql = "SELECT words FROM server_words WHERE name = ? AND launch = ?";
  const row = hasDatabase() ? table.get<{ words: string }>(sql, name, digest(launch)) : undefined;
  return row ? JSON.parse(row.words) : {};
}

export function writeWords({ name, launch }: Source, words: Record<string, string>): void {
  table.run("INSERT OR REPLACE INTO server_words VALUES (?, ?, ?)", name, digest(launch), JSON.stringify(words));
}

export function forgetWords(name: string): void {
  table.run("DELETE FROM server_words WHERE name = ?", name);
}
