import { existsSync } from "node:fs";
import { Problem } from "../problem.ts";
import { parseShaped } from "../spec/document.ts";
import type { Fault } from "../spec/faults.ts";
import type { Tool } from "../spec/tool.ts";
import { MAX_CATALOGUE_MEGABYTES } from "../spec/tool-list.ts";
import { readText, writeText } from "../store/files.ts";
import { homePath } from "../store/home.ts";
import { allEntries, type Catalogue, catalogueSchema, parseToolList, toolsOf } from "./catalogue.ts";

function cataloguePath(): string {
  return homePath("catalogue.json");
}

export function readCatalogue(): Catalogue {
  const path = cataloguePath();
  if (!existsSync(path)) return { format: 1, servers: [] };
  return parseShaped(readText(path, MAX_CATALOGUE_MEGABYTES), path, catalogueSchema, repeatedNames);
}

export function writeCatalogue(catalogue: Catalogue): void {
  const text = `${JSON.stringify(catalogue, null, 2)}\n`;
  if (Buffer.byteLength(text) > MAX_CATALOGUE_MEGABYTES * 1024 * 1024) {
    const next = "Make room with `sayback tools remove`.";
    throw new Problem(`The catalogue would pass its limit of ${MAX_CATALOGUE_MEGABYTES} MB.`, next);
  }
  writeText(cataloguePath(), text);
}

/** The tools that the operator has connected, or undefined if there are none yet. */
export function loadCatalogue(): Tool[] | undefined {
  const tools = toolsOf(readCatalogue());
  return tools.length > 0 ? tools : undefined;
}

export function readToolList(path: string): Tool[] {
  return parseToolList(readText(path, MAX_CATALOGUE_MEGABYTES), path);
}

/** A merge in git can leave two tools with one name, and a call must never go to the wrong one. */
function repeatedNames(catalogue: Catalogue): Fault[] {
  const names = allEntries(catalogue).map(({ entry }) => entry.name);
  const repeated = names.sort().find((name, index) => name === names[index + 1]);
  return repeated ? [{ path: ["servers"], message: `two tools are called "${repeated}"` }] : [];
}
