import { digest } from "../text/digest.ts";
import { transaction } from "./database.ts";
import { explained } from "./files.ts";
import { homePath } from "./home.ts";
import { noteChanges, readNoted } from "./noted.ts";
import { type Settings, settingsPath } from "./settings.ts";
import { readSettingsFile } from "./settings-file.ts";

/** Reads, changes and writes the settings with no other process in between, and puts each change in the trail. */
export async function changeSettings(change: (settings: Settings) => Settings): Promise<Settings> {
  const { default: Conf } = await import("conf");
  return transaction(() => {
    const before = notedSettings();
    const after = change(before);
    noteChanges("settings", digestsOf(after), "command");
    explained(`Could not write ${settingsPath()}`, "Free some space or mend the file's permissions.", () => {
      const options = { cwd: homePath(), configName: "settings", configFileMode: 0o600 };
      new Conf<Settings>({ ...options, deserialize: () => before }).store = after;
    });
    return after;
  });
}

/** The settings, with whatever was edited in the file itself since Sayback last used it put in the trail. */
export function notedSettings(): Settings {
  return readNoted("settings", readSettingsFile, digestsOf);
}

function digestsOf({ connections = {}, ceilings = {}, ...rest }: Settings): Map<string, string> {
  const under = (section: string, values: object): [string, unknown][] =>
    Object.entries(values).map(([name, value]) => [`${section}${name}`, value]);
  const all = [...under("connections.", connections), ...under("", rest), ...under("ceilings.", ceilings)];
  return new Map(all.filter(([, value]) => value !== undefined).map(([name, value]) => [name, digest(value)]));
}
