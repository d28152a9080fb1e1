import { declareTables, transaction } from "./database.ts";
import { appendTrail, id } from "./trail.ts";

type File = "settings" | "catalogue";

const noted = declareTables(
  "CREATE TABLE IF NOT EXISTS noted (file TEXT NOT NULL, name TEXT NOT NULL, value TEXT NOT NULL, UNIQUE (file, name)) STRICT",
);

/** Puts in the trail each way in which a file's settings, as ids or digests, differ from when they were last noted. */
export function noteChanges(file: File, now: Map<string, string>, by: "hand" | "command"): void {
  const rows = noted.all<{ name: string; value: string }>("SELECT name, value FROM noted WHERE file = ?", file);
  const before = new Map(rows.map(({ name, value }) => [name, value]));
  for (const name of new Set([...before.keys(), ...now.keys()])) {
    const [from, to] = [before.get(name), now.get(name)];
    if (from === to) continue;
    appendTrail("setting", { setting: id(name), by: id(by), from: id(from), to: id(to) });
    if (to) noted.run("INSERT OR REPLACE INTO noted VALUES (?, ?, ?)", file, name, to);
    else noted.run("DELETE FROM noted WHERE file = ? AND name = ?", file, name);
  }
}

/** Reads a file, and puts in the trail whatever was edited in it since Sayback last used it. */
export function readNoted<T>(file: File, read: () => T, settingsOf: (content: T) => Map<string, string>): T {
  return transaction(() => {
    const content = read();
    noteChanges(file, settingsOf(content), "hand");
    return content;
  }, "quick");
}
