import type { Tool } from "../spec/tool.ts";

/** The parts of an MCP tool result that guards read. */
export interface ToolReply {
  structuredContent?: unknown;
  content?: { type: string; text?: string }[];
}

/** What guards see of a reply: its structured content, else its text as JSON, else the text. */
export function resultValue(tool: Tool, { structuredContent, content = [] }: ToolReply): unknown {
  if (structuredContent !== undefined && structuredContent !== null) return structuredContent;
  const text = content.flatMap((block) => (block.type === "text" ? (block.text ?? []) : [])).join("\n");
  try {
    const value: unknown = JSON.parse(text);
    // An id made of digits is still text when its tool says so.
    return tool.outputSchema?.type === "string" && typeof value !== "string" ? text : value;
  } catch {
    return text;
  }
}
