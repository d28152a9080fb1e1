import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, resolve, sep } from "node:path";
import { parseEnv } from "node:util";
import { parseArgsStringToArgv } from "string-argv";
import * as z from "zod";
import { isRecord } from "../data/json.ts";
import { Problem } from "../problem.ts";
import { readText } from "../store/files.ts";
import type { Launch } from "./launch.ts";

const NEXT = "Correct that entry and try again.";

/** A server in another program's settings. One that is faulty does not stand in the way of the rest. */
export interface Configured {
  /** Unique in the file. */
  key: string;
  name: string;
  launch(): Launch;
}

const text = z.union([z.string(), z.number(), z.boolean()]).transform(String);
const pairs = z.record(z.string(), text).nullish();
const settingsSchema = z.object({
  type: z.string().nullish(),
  command: z.string().trim().nullish(),
  args: z.array(text).nullish(),
  cwd: z.string().nullish(),
  env: pairs,
  envFile: z.string().nullish(),
  url: z.string().trim().nullish(),
  serverUrl: z.string().trim().nullish(),
  headers: pairs,
});

/** The servers in a Claude Desktop, Claude Code, Cursor or VS Code file, or undefined if it is no such file. */
export function configuredServers(value: unknown, file: string): Configured[] | undefined {
  if (!isRecord(value)) return undefined;
  const folder = dirname(resolve(file));
  const workspace = [".cursor", ".vscode"].includes(basename(folder)) ? dirname(folder) : folder;
  const isBare = Object.values(value).some((it) => isRecord(it) && (it.command ?? it.url));
  const top = value.mcpServers ?? value.servers ?? Object(value.mcp).servers ?? (isBare ? value : undefined);
  const projects = Object.entries(isRecord(value.projects) ? value.projects : {});
  if (!isRecord(top) && projects.length === 0) return undefined;
  return [
    ...serversIn(top, workspace, ""),
    ...projects.flatMap(([path, project]) => serversIn(Object(project).mcpServers, path, `${path}: `)),
  ];
}

function serversIn(servers: unknown, workspace: string, prefix: string): Configured[] {
  return Object.entries(isRecord(servers) ? servers : {})
    .filter(([, settings]) => isRecord(settings) && settings.disabled !== true && settings.enabled !== false)
    .map(([name, settings]) => ({ key: prefix + name, name, launch: () => toLaunch(name, settings, workspace) }));
}

function toLaunch(name: string, given: unknown, workspace: string): Launch {
  const parsed = settingsSchema.safeParse(
    JSON.parse(JSON.stringify(given), (_, it) => withOurVariables(it, workspace)),
  );
  if (!parsed.success) {
    const [issue] = parsed.error.issues;
    throw new Problem(`${name}: "${issue?.path.join(".")}" is not of the right kind (${issue?.message}).`, NEXT);
  }
  const { type, command, args, cwd, env, envFile, serverUrl, url = serverUrl, headers } = parsed.data;
  if (type === "sse" || type === "ws") {
    throw new Problem(
      `${name} uses the ${type} transport. Sayback speaks stdio and streamable HTTP.`,
      "Add the server's streamable HTTP address, which usually ends in /mcp.",
    );
  }
  if (url && !command) return { url, headers: headers ?? {} };
  if (!command) throw new Problem(`${name} has neither a "command" nor a "url".`, NEXT);
  const fromFile = envFile ? (parseEnv(readText(resolve(workspace, envFile), 1)) as Record<string, string>) : {};
  return commandLaunch([command, ...(args ?? [])], { ...fromFile, ...env }, resolve(workspace, cwd ?? ""));
}

/** The first word may be a whole command line, with settings in front as in a shell. */
export function commandLaunch([first = "", ...rest]: string[], env: Record<string, string>, cwd: string): Launch {
  const isLine = /\s/.test(first) && !existsSync(resolve(cwd, first));
  const words = [...(isLine ? parseArgsStringToArgv(first) : [first]), ...rest];
  const start = words.findIndex((word) => !/^\w+=/.test(word));
  const [command, ...args] = start < 0 ? [] : words.slice(start);
  if (!command) throw new Problem("No command was given to start the server.", "Give it after `--`.");
  const settings = words.slice(0, start).map((word) => word.split(/=(.*)/s));
  return { command, args, env: { ...Object.fromEntries(settings), ...env }, cwd };
}

/** Each program spells its variables in its own way. */
function withOurVariables(value: unknown, workspace: string): unknown {
  if (typeof value !== "string") return value;
  const places: Record<string, string> = {
    userHome: homedir(),
    workspaceFolder: workspace,
    workspaceFolderBasename: basename(workspace),
    pathSeparator: sep,
    "/": sep,
  };
  return value
    .replace(/\$\{(\w+|\/)\}/g, (whole, name: string) => (Object.hasOwn(places, name) ? String(places[name]) : whole))
    .replace(/\$\{env:(\w+)\}/g, (_, name: string) => `\${${name}}`)
    .replace(/\$\{input:([^}]+)\}/g, (_, name: string) => `\${${name.toUpperCase().replace(/\W/g, "_")}}`);
}
