import { existsSync } from "node:fs";
import { parseShaped } from "../spec/document.ts";
import { readText } from "./files.ts";
import { type Settings, settingsPath, settingsSchema } from "./settings.ts";

/** `conf` writes the file, but is too slow to load for every command that only reads it. */
export function readSettingsFile(): Settings {
  const path = settingsPath();
  return existsSync(path) ? parseShaped(readText(path, 1), path, settingsSchema) : {};
}
