import * as z from "zod";

export const EFFECTS = ["read", "write", "destructive"] as const;

const jsonSchema = z.record(z.string(), z.unknown());

export const toolSchema = z.strictObject({
  name: z.string().min(1),
  title: z.string().optional(),
  effect: z.enum(EFFECTS).default("destructive"),
  description: z.string().default(""),
  inputSchema: jsonSchema.default({ type: "object" }),
  outputSchema: jsonSchema.optional(),
});

export type Effect = (typeof EFFECTS)[number];
export type JsonSchema = z.infer<typeof jsonSchema>;
export type Tool = z.infer<typeof toolSchema>;

/** The first sentence of what a tool says about itself. */
export function toolSummary(tool: Tool): string {
  const [paragraph = ""] = tool.description.trim().split(/\n\s*\n/);
  const [sentence = ""] = paragraph.replace(/\s+/g, " ").split(/(?<=[.!?])\s+(?=\p{Lu})/u);
  return sentence;
}
