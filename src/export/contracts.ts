import * as z from "zod";
import { fieldInWords } from "../readback/tool-words.ts";
import type { Fact } from "../spec/spec.ts";
import { oneLine } from "../text/printable.ts";
import type { Access } from "./access.ts";
import { literal } from "./exact.ts";
import { type ExportFile, jsonFile } from "./files.ts";
import { untemplated } from "./inert.ts";
import { namer } from "./names.ts";
import type { Need } from "./needs.ts";

export const ENDPOINT: Need = { name: "endpoint", shape: "address", example: "https://tools.example.com/agent" };
export const snakeName = z.string().regex(/^[a-z][a-z0-9_]*$/);
export const jsonSchemaFormat = z.record(z.string(), z.unknown());

const contractsFormat = z.array(
  z.strictObject({
    name: snakeName,
    catalogue_name: z.string(),
    description: z.string(),
    parameters: jsonSchemaFormat,
  }),
);

/** Names for the granted tools, as function-calling platforms take them. */
export function toolNamer({ granted }: Access, reserved?: string[]): (tool: string) => string {
  return namer(
    granted.map(({ name }) => name),
    "_",
    { reserved },
  );
}

/** The tools to connect by hand, where a platform's documents give no format for them. */
export function contractsFile(path: string, { granted }: Access, name: (tool: string) => string): ExportFile {
  const contracts = granted.map((tool) => ({
    name: name(tool.name),
    catalogue_name: tool.name,
    description: tool.description,
    parameters: tool.inputSchema,
  }));
  return jsonFile(path, contractsFormat, contracts, untemplated);
}

/** Where a tool is called, under the address that the operator gave. */
export function toolAddress(endpoint: string | undefined, tool: string): string | undefined {
  return endpoint && `${endpoint.replace(/\/$/, "")}/${encodeURIComponent(tool)}`;
}

export function factInWords({ key, text, values }: Fact, withValues = false): string {
  const words = oneLine(text ?? fieldInWords(key));
  return withValues && values?.length ? `${words} (${values.map(literal).join(", ")})` : words;
}
