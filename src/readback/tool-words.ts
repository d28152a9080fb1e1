import { type Tool, toolSummary } from "../spec/tool.ts";
import { fold } from "../text/fold.ts";
import { oneLine } from "../text/printable.ts";
import { headOf } from "../text/shorten.ts";

const MAX_LENGTH = 110;
const EASY_LENGTH = 72;
const MIN_CLAUSE_LENGTH = 25;

/** What an author knows a tool by: its title, else what it says it does, else its name as words. */
export function toolInFull(tool: Tool): string {
  const title = oneLine(tool.title ?? "");
  const words = title && title !== tool.name ? title : toolSummary(tool);
  return shortened(words) || fieldInWords(tool.name);
}

/** For a list to choose from, where a long label keeps only its opening clause. */
export function toolInWords(tool: Tool): string {
  const text = toolInFull(tool);
  const end = text.slice(MIN_CLAUSE_LENGTH).search(/[,;:] | \(/);
  return text.length > EASY_LENGTH && end >= 0 ? `${text.slice(0, MIN_CLAUSE_LENGTH + end)}…` : text;
}

/** `payer.planType` and `payer_plan_type` are both "payer plan type". */
export function fieldInWords(path: string): string {
  const words = oneLine(path)
    .replace(/(?<=[\p{Ll}\p{N}])(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})/gu, " ")
    .split(/[\s._/:-]+/)
    .filter((word) => word !== "")
    .map((word) => (word.length > 1 && word === word.toUpperCase() ? word : word.toLowerCase()));
  return words.join(" ").replace(/\bid\b/g, "ID") || oneLine(path);
}

/** Words for each tool by name, no two of them alike. */
export function distinctToolWords(tools: Tool[], inWords = toolInWords): Map<string, string> {
  const words = new Map(tools.map((tool) => [tool.name, inWords(tool)]));
  const remedies = [
    (name: string): string => fieldInWords(name),
    (name: string): string => String([...words.keys()].sort().indexOf(name) + 1),
  ];
  for (const remedy of remedies) {
    const counts = new Map<string, number>();
    for (const label of words.values()) counts.set(fold(label), (counts.get(fold(label)) ?? 0) + 1);
    for (const [name, label] of words) {
      if (counts.get(fold(label)) !== 1 && label !== remedy(name)) words.set(name, `${label} (${remedy(name)})`);
    }
  }
  return words;
}

/** One line with no final stop, cut after a word if it is very long. */
export function shortened(description: string): string {
  const text = oneLine(description).replace(/[.!]$/, "");
  if (text.length <= MAX_LENGTH) return text;
  return `${headOf(text, MAX_LENGTH).replace(/ \S*$/, "")}…`;
}
