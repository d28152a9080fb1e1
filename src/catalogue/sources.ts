import { existsSync } from "node:fs";
import { basename, extname, resolve } from "node:path";
import { Problem } from "../problem.ts";
import { type ListedTool, MAX_CATALOGUE_MEGABYTES, parseListing } from "../spec/tool-list.ts";
import { readText } from "../store/files.ts";
import { slug } from "../text/fold.ts";
import type { Source } from "./catalogue.ts";
import { parseJsonc } from "./json-file.ts";
import { describeLaunch, type Launch } from "./launch.ts";
import { keptValues } from "./reveal.ts";
import { conceal } from "./secrets.ts";
import { commandLaunch, configuredServers } from "./servers-file.ts";
import { listServer } from "./toolbox.ts";

const NAME_WORDS = 8;
const GOES_WITH = { only: "an mcpServers file", header: "an address", env: "a command" };

export interface SourceOptions {
  name?: string;
  only?: string[];
  env?: string[];
  header?: string[];
  timeout: number;
}

export interface Listing {
  source: Source;
  tools: ListedTool[];
  /** The variables that stand for what was kept out of the catalogue. */
  variables: string[];
  /** A typed command's ordinary words, to keep privately. Undefined leaves those that are kept. */
  words?: Record<string, string>;
}

export interface Candidate {
  name: string;
  /** Whether it is this server again. A name that only happens to be the same must not replace another's. */
  isAgain(server: Source): boolean;
  list(name: string): Promise<Listing>;
  isSaved?: boolean;
}

/** What `tools add` was given: an address, a file of either kind, or a command. */
export function candidatesFor(words: string[], isCommand: boolean, options: SourceOptions): Candidate[] {
  const [first = ""] = words;
  const isAddress = words.length === 1 && /^https?:\/\//i.test(first);
  // Sayback would take the command's -y or --name for its own, and start the server without it.
  if (words.length > 1 && !isCommand) {
    throw new Problem(
      "That is more than one file or address.",
      "A server's command goes after `--`: sayback tools add -- COMMAND",
    );
  }
  const isFile = !isAddress && !isCommand && (existsSync(first) || !/\s/.test(first));
  const fits = { only: isFile, header: isAddress, env: !isFile && !isAddress };
  const stray = (["only", "header", "env"] as const).find((flag) => options[flag] && !fits[flag]);
  if (stray) throw new Problem(`--${stray} goes only with ${GOES_WITH[stray]}.`, "Leave it out and try again.");
  if (isFile) return fromFile(first, options);
  const launch = isAddress
    ? { url: first, headers: pairsOf(options.header, ":", "--header 'Name: value'") }
    : commandLaunch(words, pairsOf(options.env, "=", "--env NAME=value"), process.cwd());
  const name = serverName(options.name ?? guessName(conceal("", launch).launch));
  const isAgain = (server: Source): boolean => !!options.name || !server.launch || isLaunchOf(server, launch);
  return [{ name, isAgain, list: (chosen) => listLaunch(chosen, launch, options.timeout) }];
}

function fromFile(path: string, { name, only, timeout }: SourceOptions): Candidate[] {
  if (!existsSync(path)) {
    throw new Problem(`There is no file called ${path}.`, "Check the path. A server's command goes after `--`.");
  }
  const text = readText(path, MAX_CATALOGUE_MEGABYTES);
  const value = parseJsonc(text, path);
  const configured = configuredServers(value, path);
  if (!configured) {
    const tools = parseListing(text, path);
    if (tools.length === 0) throw new Problem(`${path} lists no tools.`, "Check that it is the file you meant.");
    const isAgain = (server: Source): boolean => !server.launch;
    const list = async (chosen: string): Promise<Listing> => ({ source: { name: chosen }, tools, variables: [] });
    return [{ name: serverName(name ?? basename(path, extname(path))), isAgain, list, isSaved: true }];
  }
  const known = configured.map((server) => server.name);
  const unknown = only?.find((each) => !known.includes(each));
  if (known.length === 0) throw new Problem(`${path} has no servers that are switched on.`, "Check the file.");
  if (unknown) throw new Problem(`${path} has no server called "${unknown}".`, `It has ${known.join(", ")}.`);
  const chosen = configured.filter((server) => only?.includes(server.name) ?? true);
  if (name && chosen.length > 1) throw new Problem(`${path} has several servers.`, "Use --name with --only SERVER.");
  return chosen.map(({ key, name: own, launch }) => ({
    name: serverName(name ?? own),
    isAgain: (server) =>
      !!name ||
      !server.launch ||
      (server.origin?.file === resolve(path) && server.origin.key === key) ||
      isLaunchOf(server, launch()),
    list: async (as) => listLaunch(as, launch(), timeout, { file: resolve(path), key }),
  }));
}

async function listLaunch(name: string, given: Launch, seconds: number, origin?: Source["origin"]): Promise<Listing> {
  const { launch, secrets, words } = conceal(name, given);
  const source = { name, launch, ...(origin && { origin }) };
  const variables = Object.keys(secrets).filter((variable) => origin || !(variable in words));
  return { source, tools: await listServer(source, seconds, secrets), variables, words: origin ? {} : words };
}

/** The folder that a command is typed in does not make it another server. */
function isLaunchOf(server: Source, launch: Launch): boolean {
  const now = conceal(server.name, launch);
  if (describeLaunch(now.launch) !== describeLaunch(server.launch)) return false;
  return Object.entries(now.words).every(([variable, word]) => (keptValues(server)[variable] ?? word) === word);
}

function pairsOf(given: string[] = [], separator: string, usage: string): Record<string, string> {
  return Object.fromEntries(
    given.map((pair) => {
      const at = pair.indexOf(separator);
      const name = (at < 0 ? pair : pair.slice(0, at)).trim();
      if (at > 0 && /^[\w-]+$/.test(name)) return [name, pair.slice(at + 1).trim()];
      if (separator === "=" && name in process.env) return [name, `\${${name}}`];
      throw new Problem("A setting has no name or no value.", `Give it as ${usage}.`);
    }),
  );
}

/** The host, or the package or script that a command runs. */
function guessName(launch: Launch): string {
  if ("url" in launch) return /\/\/(?:.*@)?(?:(?:www|mcp|api)\.)?([^/?#]*)/.exec(launch.url)?.[1] ?? "";
  const words = [launch.command, ...launch.args.filter((arg) => !/^-|\$/.test(arg))];
  const parts = words.flatMap((word) => word.split(/[/\\]/)).map((part) => part.replace(/(?<=.)[@:.].*/, ""));
  const own = parts.findLast((part) => /mcp|server/i.test(part)) ?? parts.at(-1) ?? "";
  return own.replace(/\b(mcp|server)\b/gi, "");
}

function serverName(text: string): string {
  return slug(text, NAME_WORDS) || "server";
}
