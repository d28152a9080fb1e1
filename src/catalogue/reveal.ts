import { existsSync } from "node:fs";
import { EXIT, Problem } from "../problem.ts";
import { MAX_CATALOGUE_MEGABYTES } from "../spec/tool-list.ts";
import { readText } from "../store/files.ts";
import { readWords } from "../store/server-words.ts";
import { digest } from "../text/digest.ts";
import type { Source } from "./catalogue.ts";
import { parseJsonc } from "./json-file.ts";
import { type Launch, mapLaunch, REFERENCE } from "./launch.ts";
import { conceal } from "./secrets.ts";
import { configuredServers } from "./servers-file.ts";

/** A launch with its secrets in place. Never store or print it. */
export interface Revealed {
  launch: Launch;
  secrets: string[];
}

/** Takes each variable from `given`, else the environment, else from what is kept for the server. */
export function reveal(source: Source, given: Record<string, string> = {}): Revealed {
  const { name, launch, origin } = source;
  if (!launch) {
    throw new Problem(
      `${name} came from a saved list, so there is no server to call.`,
      `Connect it: sayback tools add --name ${name} -- COMMAND (or its address)`,
      EXIT.unavailable,
    );
  }
  const secrets: string[] = [];
  const missing = new Set<string>();
  let filed: Record<string, string> | undefined;
  const expand = (text: string, isNested = false): string =>
    text.replace(REFERENCE, (whole, variable: string) => {
      const isOurs = variable.startsWith("SAYBACK_");
      let value = (isOurs ? given[variable] : undefined) ?? (process.env[variable] || given[variable]);
      if (value === undefined) {
        filed ??= keptValues(source);
        value = filed[variable];
      }
      // A server may fill in its own arguments from the settings that it is given.
      if (value === undefined && "env" in launch && (launch.env[variable] ?? whole) !== whole) return whole;
      if (value === undefined) missing.add(variable);
      else secrets.push(value);
      return isOurs && !isNested ? expand(value ?? "", true) : (value ?? "");
    });
  const revealed = mapLaunch(launch, (text) => expand(text));
  if (missing.size === 0) return { launch: revealed, secrets };
  throw new Problem(
    `${name} needs ${[...missing].join(", ")}, which the environment does not have.`,
    `Set ${missing.size > 1 ? "them" : "it"}${origin ? `, or put the values in ${origin.file} and add that file again` : ", or add the server again"}.`,
    EXIT.unavailable,
  );
}

/** From the file that it came from, only while that still describes the same server, so that a secret never goes to another address. */
export function keptValues(source: Source): Record<string, string> {
  const { name, launch, origin } = source;
  if (!origin) return readWords(source);
  if (!existsSync(origin.file)) return {};
  const value = parseJsonc(readText(origin.file, MAX_CATALOGUE_MEGABYTES), origin.file);
  const configured = configuredServers(value, origin.file)?.find(({ key }) => key === origin.key);
  const now = configured && conceal(name, configured.launch());
  return now && digest(now.launch) === digest(launch) ? now.secrets : {};
}
