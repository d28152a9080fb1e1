import { groupedBy } from "../data/lists.ts";
import { fieldInWords, toolInFull } from "../readback/tool-words.ts";
import type { Tool } from "../spec/tool.ts";
import { fold } from "../text/fold.ts";

/**
 * Gives a title of its own to each tool that an author would hear in the same words as another, since a
 * specification may hold only one of the two. What differs comes first, where no shortening can lose it.
 */
export function toldApart(tools: Tool[], serverOf: (tool: Tool) => string = () => ""): Tool[] {
  const alike = groupedBy(tools, (tool) => fold(toolInFull(tool)));
  const titles = new Map<Tool, string>();
  for (const twins of alike.filter(({ length }) => length > 1)) {
    const choices = [twins.map(serverOf).map(fieldInWords), twins.map(({ name }) => fieldInWords(name))];
    const leads = choices.find((each) => !each.includes("") && new Set(each.map(fold)).size === twins.length);
    for (const [at, tool] of twins.entries()) {
      const lead = (leads?.[at] ?? tool.name).replace(/^./u, (first) => (leads ? first.toUpperCase() : first));
      const words = toolInFull(tool);
      if (fold(lead) !== fold(words)) titles.set(tool, `${lead}: ${words}`);
    }
  }
  return tools.map((tool) => (titles.has(tool) ? { ...tool, title: titles.get(tool) } : tool));
}
