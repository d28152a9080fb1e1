import { createHmac, randomBytes } from "node:crypto";
import { declareTables } from "./database.ts";

const tables = declareTables("CREATE TABLE IF NOT EXISTS hash_key (one INTEGER PRIMARY KEY, key TEXT NOT NULL) STRICT");

/**
 * Recognises a value again without keeping it. The key is in the database, so that no backup can part the two and
 * reset a tally. Hashes that leave it, as the trail's do, cannot be checked against a guess.
 */
export function keyedHasher(): (...parts: (string | null)[]) => string {
  const read = (): string | undefined => tables.get<{ key: string }>("SELECT key FROM hash_key")?.key;
  if (!read()) tables.run("INSERT OR IGNORE INTO hash_key VALUES (1, ?)", randomBytes(32).toString("hex"));
  const key = read() as string;
  return (...parts) => createHmac("sha256", key).update(JSON.stringify(parts)).digest("hex");
}
