import * as z from "zod";
import { parseShaped } from "../spec/document.ts";
import type { Fault } from "../spec/faults.ts";
import type { Effect, Tool } from "../spec/tool.ts";
import { oneLine, printable } from "../text/printable.ts";

export const MAX_CATALOGUE_MEGABYTES = 50;

const jsonSchema = z.record(z.string(), z.unknown());

const listedToolSchema = z.object({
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

const toolListSchema = z.object({ tools: z.array(listedToolSchema) }, 'expected a tool list: {"tools": [...]}');

export type ListedTool = z.infer<typeof listedToolSchema>;

/** Reads a saved MCP `tools/list` result. */
export function parseToolList(text: string, file: string): Tool[] {
  return parseShaped(text, file, toolListSchema, repeatedNames).tools.map(toTool);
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
