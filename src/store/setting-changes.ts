import { digest } from "../text/digest.ts";
import { declareTables, transaction } from "./database.ts";
import { explained } from "./files.ts";
import { homePath } from "./home.ts";
import { type Settings, settingsPath } from "./settings.ts";
import { readSettingsFile } from "./settings-file.ts";
import { appendTrail, id } from "./trail.ts";

const noted = declareTables("CREATE TABLE IF NOT EXISTS noted_settings (name TEXT PRIMARY KEY, digest TEXT) STRICT");

/** Reads, changes and writes the settings with no other process in between, and puts each change in the trail. */
export async function changeSettings(change: (settings: Settings) => Settings): Promise<Settings> {
  const { default: Conf } = await import("conf");
  return transaction(() => {
    const before = notedSettings();
    const after = change(before);
    note(after, "command");
    explained(`Could not write ${settingsPath()}`, "Free some space or mend the file's permissions.", () => {
      const options = { cwd: homePath(), configName: "settings", configFileMode: 0o600 };
      new Conf<Settings>({ ...options, deserialize: () => before }).store = after;
    });
    return after;
  });
}

/** The settings, with whatever was edited in the file itself since Sayback last used it put in the trail. */
export function notedSettings(): Settings {
  return transaction(() => {
    const settings = readSettingsFile();
    note(settings, "hand");
    return settings;
  }, "quick");
}

function note(settings: Settings, by: "hand" | "command"): void {
  const rows = noted.all<{ name: string; digest: string }>("SELECT name, digest FROM noted_settings");
  const before = new Map(rows.map((row) => [row.name, row.digest]));
  const after = digestsOf(settings);
  for (const name of new Set([...before.keys(), ...after.keys()])) {
    const [from, to] = [before.get(name), after.get(name)];
    if (from === to) continue;
    appendTrail("setting", { setting: id(name), by: id(by), from: id(from), to: id(to) });
    if (to) noted.run("INSERT OR REPLACE INTO noted_settings VALUES (?, ?)", name, to);
    else noted.run("DELETE FROM noted_settings WHERE name = ?", name);
  }
}

function digestsOf({ connections = {}, ceilings = {}, ...rest }: Settings): Map<string, string> {
  const under = (section: string, values: object): [string, unknown][] =>
    Object.entries(values).map(([name, value]) => [`${section}${name}`, value]);
  const all = [...under("connections.", connections), ...under("", rest), ...under("ceilings.", ceilings)];
  return new Map(all.filter(([, value]) => value !== undefined).map(([name, value]) => [name, digest(value)]));
}
