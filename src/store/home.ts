import { resolve } from "node:path";
import envPaths from "env-paths";

/** A path inside the folder that holds everything Sayback stores. */
export function homePath(...parts: string[]): string {
  return resolve(process.env.SAYBACK_HOME || envPaths("sayback", { suffix: "" }).data, ...parts);
}
