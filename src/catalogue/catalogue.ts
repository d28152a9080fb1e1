import * as z from "zod";
import { Problem } from "../problem.ts";
import { EFFECTS, type Tool } from "../spec/tool.ts";
import { type ListedTool, listedToolSchema, parseListing, toTool } from "../spec/tool-list.ts";
import { digest } from "../text/digest.ts";
import { didYouMean } from "../text/nearest.ts";
import { launchSchema } from "./launch.ts";
import { toldApart } from "./twins.ts";

const entrySchema = z.strictObject({
  /** What specifications call it: the server's own name for it, unless another server had that first. */
  name: z.string().min(1),
  /** The operator's classification. */
  effect: z.enum(EFFECTS).optional(),
  /** The shape of its results, learnt from samples. */
  sample: z.record(z.string(), z.unknown()).optional(),
  listed: listedToolSchema,
});

const serverSchema = z.strictObject({
  name: z.string().min(1),
  /** Absent for a saved list, whose tools can be written about but not called. */
  launch: launchSchema.optional(),
  /** The `mcpServers` file that it came from, which still holds its secrets, and its name there. */
  origin: z.strictObject({ file: z.string(), key: z.string() }).optional(),
  tools: z.array(entrySchema),
});

export const catalogueSchema = z.strictObject({ format: z.literal(1), servers: z.array(serverSchema) });

export type Entry = z.infer<typeof entrySchema>;
export type Server = z.infer<typeof serverSchema>;
export type Source = Omit<Server, "tools">;
export type Catalogue = z.infer<typeof catalogueSchema>;

export interface Found {
  server: Server;
  entry: Entry;
}

export function toolOf({ name, effect, sample, listed }: Entry): Tool {
  return { ...toTool(listed), name, ...(effect && { effect }), ...(sample && { outputSchema: sample }) };
}

export function toolsOf(catalogue: Catalogue): Tool[] {
  const servers = new Map(allEntries(catalogue).map(({ server, entry }) => [toolOf(entry), server.name]));
  return toldApart([...servers.keys()], (tool) => servers.get(tool) ?? "");
}

export function allEntries(catalogue: Catalogue): Found[] {
  return catalogue.servers.flatMap((server) => server.tools.map((entry) => ({ server, entry })));
}

/** By its name in the catalogue, or as SERVER.TOOL. */
export function findEntry(catalogue: Catalogue, name: string): Found {
  const all = allEntries(catalogue);
  const found =
    all.find(({ entry }) => entry.name === name) ??
    all.find(({ server, entry }) => `${server.name}.${entry.listed.name}` === name);
  if (found) return found;
  const hint = didYouMean(
    name,
    all.map(({ entry }) => entry.name),
  );
  throw new Problem(`The catalogue has no tool called "${name}".${hint}`, "Run `sayback tools list` to see them.");
}

export function findServer({ servers }: Catalogue, name: string): Server {
  const found = servers.find((server) => server.name === name);
  if (found) return found;
  const hint = didYouMean(
    name,
    servers.map((server) => server.name),
  );
  throw new Problem(`The catalogue has no server called "${name}".${hint}`, "Run `sayback tools list` to see them.");
}

/** What the operator said of a tool stands only while it is the same tool. */
export function refreshed(entry: Entry, listed: ListedTool): Entry {
  return digest(toTool(entry.listed)) === digest(toTool(listed)) ? { ...entry, listed } : { name: entry.name, listed };
}

/**
 * Adds a server, or refreshes the one of that name. No tool is ever renamed. A server takes over its namesakes
 * from saved lists, so that agents written against a list run once the real thing is connected.
 */
export function withServer(catalogue: Catalogue, source: Source, listing: ListedTool[]): Catalogue {
  const byListedName = (found: Found[]): [string, Entry][] => found.map(({ entry }) => [entry.listed.name, entry]);
  const all = allEntries(catalogue);
  const earlier = new Map([
    ...byListedName(all.filter(({ server }) => source.launch && !server.launch)).reverse(),
    ...byListedName(all.filter(({ server }) => server.name === source.name)),
  ]);
  const taken = new Set(all.map(({ entry }) => entry.name));
  const tools = listing.map((listed): Entry => {
    const entry = earlier.get(listed.name);
    if (entry) return refreshed(entry, listed);
    let { name } = listed;
    while (taken.has(name)) name = `${source.name}.${name}`;
    taken.add(name);
    return { name, listed };
  });
  const names = new Set(tools.map(({ name }) => name));
  const others = catalogue.servers
    .filter(({ name }) => name !== source.name)
    .map((server) => ({ ...server, tools: server.tools.filter(({ name }) => !names.has(name)) }))
    .filter((server) => server.tools.length > 0);
  return { ...catalogue, servers: [...others, { ...source, tools }].sort((a, b) => (a.name < b.name ? -1 : 1)) };
}

export function withEntry(catalogue: Catalogue, changed: Entry): Catalogue {
  const swap = (entry: Entry): Entry => (entry.name === changed.name ? changed : entry);
  return { ...catalogue, servers: catalogue.servers.map((server) => ({ ...server, tools: server.tools.map(swap) })) };
}

export function parseToolList(text: string, file: string): Tool[] {
  return toldApart(parseListing(text, file).map(toTool));
}
