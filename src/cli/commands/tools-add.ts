import pLimit from "p-limit";
import { type Catalogue, findServer, type Server, toolOf, withServer } from "../../catalogue/catalogue.ts";
import { type Candidate, candidatesFor, type Listing, type SourceOptions } from "../../catalogue/sources.ts";
import { readCatalogue } from "../../catalogue/stored.ts";
import { changeCatalogue } from "../../catalogue/stored-changes.ts";
import { listServer } from "../../catalogue/toolbox.ts";
import { Problem } from "../../problem.ts";
import { EFFECTS } from "../../spec/tool.ts";
import { writeWords } from "../../store/server-words.ts";
import { numberedName } from "../../text/fold.ts";
import { type CommonFlags, printMessage, printResult } from "../output.ts";
import { printChange } from "./tools-news.ts";
import { waysToAdd } from "./tools-ways.ts";

const AT_ONCE = 6;

type AddFlags = CommonFlags & SourceOptions;
type Attempt = { name: string; list(): Promise<Listing>; isSaved?: boolean };

export async function addServers(words: string[], flags: AddFlags): Promise<void> {
  if (words.length === 0) throw new Problem("Say where the tools are.", `\n${waysToAdd()}`);
  const { servers } = readCatalogue();
  const claimed = new Set<string>();
  const attempts = candidatesFor(words, process.argv.includes("--"), flags).map((candidate) => {
    const name = freeName(candidate, servers, claimed);
    claimed.add(name);
    return { name, list: () => candidate.list(name), isSaved: candidate.isSaved };
  });
  await addAll(attempts, flags);
}

export async function refreshServers(names: string[], flags: AddFlags): Promise<void> {
  const catalogue = readCatalogue();
  const servers =
    names.length > 0 ? names.map((it) => findServer(catalogue, it)) : catalogue.servers.filter((it) => it.launch);
  if (servers.length === 0) throw new Problem("No server is connected.", "Add one with `sayback tools add`.");
  const attempts = servers.map(({ tools: _, ...source }) => ({
    name: source.name,
    list: async () => ({ source, tools: await listServer(source, flags.timeout), variables: [] }),
  }));
  await addAll(attempts, flags);
}

function freeName(candidate: Candidate, servers: Server[], claimed: Set<string>): string {
  return numberedName(candidate.name, (name) => {
    const namesake = servers.find((server) => server.name === name);
    return !claimed.has(name) && (!namesake || candidate.isAgain(namesake));
  });
}

/** A server that fails does not hold the others back. It is reported last, and sets the exit code. */
async function addAll(attempts: Attempt[], flags: AddFlags): Promise<void> {
  const asked = attempts.filter(({ isSaved }) => !isSaved).map(({ name }) => name);
  if (asked.length > 0) printMessage(`Asking ${asked.join(", ")} for tools (${flags.timeout} s at most each).`);
  const problems = new Map<string, Problem>();
  const limit = pLimit(AT_ONCE);
  const results = await Promise.all(
    attempts.map(({ name, list }) =>
      limit(list).catch((error: unknown) => {
        if (!(error instanceof Problem)) throw error;
        problems.set(name, error);
        return undefined;
      }),
    ),
  );
  const listings = results.filter((listing) => listing !== undefined);
  const failed = [...problems].map(([server, { message, next }]) => ({ server, cause: message, next }));
  if (listings.length > 0) {
    const change = changeCatalogue((catalogue) => {
      for (const { source, words } of listings) if (words) writeWords(source, words);
      return listings.reduce((sum, { source, tools }) => withServer(sum, source, tools), catalogue);
    });
    const servers = listings.map((listing) => summarise(listing, change.before, change.after));
    const next = failed.length > 0 ? undefined : "sayback tools list";
    printChange(change, flags, { data: { servers, failed }, lines: servers.flatMap(summaryLines), next });
  } else if (flags.json) printResult(flags, { servers: [], failed, changed: [], offers: [] }, "");
  const [first] = problems.values();
  if (!first) return;
  if (listings.length > 0) printMessage("");
  const next = listings.length > 0 ? "\nThe rest are ready. Next: sayback tools list" : "";
  throw new Problem(failed.map((it) => `${it.cause}\n${it.next}`).join("\n\n"), next, first.exitCode);
}

interface Summary {
  name: string;
  refreshed: boolean;
  tools: { name: string; effect: string }[];
  /** Tools whose own name another server had first. */
  renamed: string[];
  /** Tools that changed, and so lost their classification or sample. */
  reset: string[];
  removed: string[];
  variables: string[];
  origin?: string;
}

function summarise({ source, variables }: Listing, before: Catalogue, after: Catalogue): Summary {
  const { name, origin } = source;
  const old = before.servers.find((server) => server.name === name)?.tools;
  const { tools } = findServer(after, name);
  const now = new Map(tools.map((entry) => [entry.name, entry]));
  const wereMarked = before.servers.flatMap((server) => server.tools.filter((it) => it.effect ?? it.sample));
  const isPlain = (tool: string): boolean => now.has(tool) && !now.get(tool)?.effect && !now.get(tool)?.sample;
  return {
    name,
    refreshed: old !== undefined,
    tools: tools.map((entry) => ({ name: entry.name, effect: toolOf(entry).effect })),
    renamed: tools.filter((entry) => entry.name !== entry.listed.name).map((entry) => entry.name),
    reset: wereMarked.map((entry) => entry.name).filter(isPlain),
    removed: (old ?? []).map((entry) => entry.name).filter((tool) => !now.has(tool)),
    variables,
    origin: origin?.file,
  };
}

function summaryLines({ name, refreshed, tools, renamed, reset, removed, variables, origin }: Summary): string[] {
  const counts = EFFECTS.map((effect) => `${tools.filter((tool) => tool.effect === effect).length} ${effect}`);
  const note = (words: string, names: string[]): string[] => (names.length ? [`  ${words}: ${names.join(", ")}`] : []);
  const rest = renamed.length > 1 ? [`and ${renamed.length - 1} more`] : [];
  const fromFile = `  Settings that may be secret are not copied. They stay in ${origin}, so keep that file.`;
  return [
    `${refreshed ? "Refreshed" : "Added"} ${name}: ${tools.length} tool${tools.length === 1 ? "" : "s"} (${counts.join(", ")}).`,
    ...note("Named apart from another server's", [...renamed.slice(0, 1), ...rest]),
    ...note("Changed, so classify or sample again", reset),
    ...note("No longer offered", removed),
    ...(origin && variables.length > 0
      ? [fromFile]
      : note("Settings that may be secret are not stored. Set these wherever Sayback runs", variables)),
  ];
}
