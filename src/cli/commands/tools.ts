import { changedSinceApproval } from "../../catalogue/agent-news.ts";
import { type Entry, findEntry, findServer, toolOf, toolsOf, withEntry } from "../../catalogue/catalogue.ts";
import { describeLaunch } from "../../catalogue/launch.ts";
import { readCatalogue } from "../../catalogue/stored.ts";
import { changeCatalogue } from "../../catalogue/stored-changes.ts";
import { resultFieldsOf } from "../../spec/fields.ts";
import type { Effect } from "../../spec/tool.ts";
import { forgetWords } from "../../store/server-words.ts";
import { columns } from "../columns.ts";
import { type CommonFlags, printMessage, printResult } from "../output.ts";
import { changedLines, printChange, wrapped } from "./tools-news.ts";
import { waysToAdd } from "./tools-ways.ts";

interface Row {
  name: string;
  effect: Effect;
  effectBy: "operator" | "server" | "default";
  description: string;
  resultFields: string[];
  sampled: boolean;
}

export function listTools(only: string | undefined, flags: CommonFlags): void {
  const catalogue = readCatalogue();
  const servers = only === undefined ? catalogue.servers : [findServer(catalogue, only)];
  const tools = servers.flatMap((server) => server.tools.map((entry) => ({ server: server.name, ...rowOf(entry) })));
  const changed = changedSinceApproval(toolsOf(catalogue));
  const blocks = servers.map(({ name, launch }) => {
    const rows = tools.filter(({ server }) => server === name).map((row) => [row.name, row.effect, notes(row)]);
    return `${wrapped([`${name}: ${describeLaunch(launch)}`])}\n${columns(rows).replace(/^/gm, "  ").replace(/ +$/gm, "")}`;
  });
  const text = [
    blocks.join("\n\n") || "No tools are connected. Add some in any of these ways.",
    wrapped(changedLines(changed)),
  ]
    .join("\n\n")
    .trimEnd();
  printResult(flags, { servers: servers.map(({ tools: _, ...source }) => source), tools, changed }, text);
  const unclassified = tools.find(({ effectBy }) => effectBy === "default");
  const usual = unclassified
    ? `An unclassified tool counts as destructive. To say read or write: sayback tools classify ${unclassified.name} EFFECT`
    : "Next: sayback new";
  printMessage(`\n${tools.length === 0 ? waysToAdd() : changed[0] ? `Next: ${changed[0].next}` : usual}`);
}

function rowOf(entry: Entry): Row {
  const tool = toolOf(entry);
  const { readOnlyHint, destructiveHint } = entry.listed.annotations ?? {};
  const isAnnotated = readOnlyHint || typeof destructiveHint === "boolean";
  return {
    name: tool.name,
    effect: tool.effect,
    effectBy: entry.effect ? "operator" : isAnnotated ? "server" : "default",
    description: tool.description,
    resultFields: resultFieldsOf(tool).map(({ path }) => path),
    sampled: entry.sample !== undefined,
  };
}

function notes({ effectBy, sampled }: Row): string {
  const by = { operator: ["set by you"], server: [], default: ["unclassified"] }[effectBy];
  return [...by, ...(sampled ? ["sampled"] : [])].join(", ");
}

export function classify(name: string, effect: Effect | "auto", flags: CommonFlags): void {
  const change = changeCatalogue((catalogue) =>
    withEntry(catalogue, { ...findEntry(catalogue, name).entry, effect: effect === "auto" ? undefined : effect }),
  );
  const row = rowOf(findEntry(change.after, name).entry);
  const data = { tool: row.name, effect: row.effect, effectBy: row.effectBy };
  printChange(change, flags, { data, lines: [`${row.name} is classed as ${row.effect}.`], next: "sayback tools list" });
}

export function removeServer(name: string, flags: CommonFlags): void {
  const change = changeCatalogue((catalogue) => {
    const server = findServer(catalogue, name);
    forgetWords(name);
    return { ...catalogue, servers: catalogue.servers.filter((other) => other !== server) };
  });
  printChange(change, flags, { data: { removed: name }, lines: [`Removed ${name}.`], next: "sayback tools list" });
}
