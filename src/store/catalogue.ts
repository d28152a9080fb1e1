import { existsSync } from "node:fs";
import { MAX_CATALOGUE_MEGABYTES, parseToolList } from "../catalogue/tool-list.ts";
import type { Tool } from "../spec/tool.ts";
import { readText } from "./files.ts";
import { homePath } from "./home.ts";

/** The tools that the operator has connected, or undefined if there is no catalogue yet. */
export function loadCatalogue(): Tool[] | undefined {
  const path = homePath("catalogue.json");
  return existsSync(path) ? readToolList(path) : undefined;
}

export function readToolList(path: string): Tool[] {
  return parseToolList(readText(path, MAX_CATALOGUE_MEGABYTES), path);
}
