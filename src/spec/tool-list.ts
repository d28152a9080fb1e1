import { stripComments } from "jsonc-parser";
import * as z from "zod";
import { isRecord } from "../data/json.ts";
import { oneLine, printable } from "../text/printable.ts";
import { parseShaped } from "./document.ts";
import type { Fault } from "./faults.ts";
import type { Effect, Tool } from "./tool.ts";

export const MAX_CATALOGUE_MEGABYTES = 50;

const jsonSchema = z.record(z.string(), z.unknown());

export const listedToolSchema = z.object({
  name: z.string().refine((name) => name !== "" && name === oneLine(name), "a tool's name must be plain text"),
  title: z.string().nullish(),
  description: z.string().nullish(),
  inputSchema: jsonSchema,
  outputSchema: jsonSchema.nullish(),
  annotations: z
    .object({
      title: z.string().nullish(),
      readOnlyHint: z.boolean().nullish(),
      destructiveHint: z.boolean().nullish(),
    })
    .nullish(),
});

const toolListSchema = z.object(
  {
    tools: z.array(listedToolSchema),
    nextCursor: z.literal(["", null], "this is one page of a longer list; save them all, or add the server").optional(),
  },
  'expected a tool list: {"tools": [...]}',
);

export type ListedTool = z.infer<typeof listedToolSchema>;

/** Reads a saved MCP `tools/list` result: as it is, in its JSON-RPC envelope, or only its list. */
export function parseListing(text: string, file: string): ListedTool[] {
  const json = /^\s*[/[{]/.test(text) ? stripComments(text, " ") : text;
  return parseShaped(json, file, z.preprocess(unwrapped, toolListSchema), repeatedNames).tools;
}

function unwrapped(value: unknown): unknown {
  if (Array.isArray(value)) return { tools: value };
  return isRecord(value) && !value.tools && value.result ? unwrapped(value.result) : value;
}

export function toTool(listed: ListedTool): Tool {
  const title = listed.title ?? listed.annotations?.title;
  return {
    name: listed.name,
    ...(title && { title: oneLine(title) }),
    effect: effectOf(listed),
    description: printable(listed.description ?? ""),
    inputSchema: listed.inputSchema,
    ...(listed.outputSchema && { outputSchema: listed.outputSchema }),
  };
}

/** As in MCP itself, a tool that does not say otherwise is taken to be destructive. */
function effectOf({ annotations }: ListedTool): Effect {
  if (annotations?.readOnlyHint) return "read";
  return annotations?.destructiveHint === false ? "write" : "destructive";
}

function repeatedNames({ tools }: { tools: ListedTool[] }): Fault[] {
  const seen = new Set<string>();
  return tools.flatMap(({ name }, index) => {
    if (seen.has(name)) return [{ path: ["tools", index, "name"], message: `two tools are called "${name}"` }];
    seen.add(name);
    return [];
  });
}
