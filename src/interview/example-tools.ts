import es from "../../examples/refund-requests/tool-words.es.json";
import pt from "../../examples/refund-requests/tool-words.pt.json";
import listed from "../../examples/refund-requests/tools.json";
import type { Tool } from "../spec/tool.ts";
import { type ListedTool, toTool } from "../spec/tool-list.ts";
import type { Language } from "../wording/languages.ts";

const TOOL_WORDS: Record<Language, Record<string, string>> = { en: {}, pt, es };

/** The example shop's tools, with their titles and descriptions in the author's language. */
export function exampleTools(language: Language): Tool[] {
  const translated = (key: string, value: unknown): unknown =>
    (key === "title" || key === "description") && typeof value === "string"
      ? (TOOL_WORDS[language][value] ?? value)
      : value;
  return (JSON.parse(JSON.stringify(listed.tools, translated)) as ListedTool[]).map(toTool);
}
