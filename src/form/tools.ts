import { type Dialog, pick } from "../dialog/dialog.ts";
import type { Option } from "../dialog/prompt.ts";
import { distinctToolWords } from "../readback/tool-words.ts";
import { type Tool, toolSummary } from "../spec/tool.ts";
import { capitalised } from "../text/letters.ts";
import { brief, pickSome, wording } from "./asking.ts";
import type { FormContext } from "./context.ts";
import { matchingTools, rankTools } from "./rank.ts";

/** How many tools come before the choices that are not tools, which must be seen without scrolling. */
const BEST_FEW = 4;
// A tool's name never starts with a space.
const NONE = " none";
const SEVERAL = " several";

const optionsOfCatalogue = new WeakMap<Tool[], Map<string, Option>>();

export interface ToolQuestion {
  title: string;
  help?: string;
  /** Best first. */
  tools: Tool[];
  /** How many of them are likely. The rest go below the choice of none, so that Enter never takes one at random. */
  likely?: number;
  /** The label of the choice of no tool, if that is an answer. */
  none?: string;
  /** The label of the choice of more than one, if that is an answer. */
  several?: string;
  chosen?: string[];
}

/** The tools that doing `words` takes: none for thinking, or for something that is not connected yet. */
export function* askTools(words: string, context: FormContext, chosen?: string[]): Dialog<string[]> {
  const say = wording(context);
  const title = say("tools.title", { words: brief(words) });
  const tools = rankTools(context.catalogue, words);
  const likely = matchingTools(context.catalogue, words).length;
  return yield* pickTools(
    { title, tools, likely, none: say("tools.none"), several: say("tools.several"), chosen },
    context,
  );
}

export function* askReadTool(words: string, context: FormContext): Dialog<string | undefined> {
  const say = wording(context);
  const title = say("reads.tool", { words: brief(words) });
  const isRead = (tool: Tool): boolean => tool.effect === "read";
  const tools = rankTools(context.catalogue, words).filter(isRead);
  const likely = matchingTools(context.catalogue, words).filter(isRead).length;
  const [name] = yield* pickTools({ title, tools, likely, none: say("reads.none") }, context);
  return name;
}

/** One tool is the common case, so it takes one key; ticking several is a choice in the list. */
export function* pickTools(question: ToolQuestion, context: FormContext): Dialog<string[]> {
  const { title, help, tools, likely = BEST_FEW, none } = question;
  if (tools.length <= (none ? 0 : 1)) return tools.map((tool) => tool.name);
  const chosen = question.chosen?.filter((name) => tools.some((tool) => tool.name === name));
  const byName = toolOptions(context.catalogue);
  const listed = firstThose(tools, ({ name }) => !!chosen?.includes(name)).map(
    ({ name }) => byName.get(name) as Option,
  );
  const others = [
    ...(none ? [{ value: NONE, label: none }] : []),
    ...(question.several && tools.length > 1 ? [{ value: SEVERAL, label: question.several }] : []),
  ];
  const options = listed.toSpliced(Math.min(likely, BEST_FEW), 0, ...others);
  const initial = chosen && (chosen.length > 1 ? SEVERAL : (chosen[0] ?? NONE));
  const value = yield* pick({ title, help, options, initial });
  if (value === SEVERAL) return yield* pickSome({ title, help, options: listed, initial: chosen }, context);
  return value === NONE ? [] : [value];
}

function toolOptions(catalogue: Tool[]): Map<string, Option> {
  const known = optionsOfCatalogue.get(catalogue);
  if (known) return known;
  const labels = distinctToolWords(catalogue);
  const options = new Map<string, Option>();
  for (const tool of catalogue) {
    const [label = "", summary] = [labels.get(tool.name), toolSummary(tool)];
    const detail = summary.replace(/[.!]$/, "") === label ? undefined : summary;
    options.set(tool.name, { value: tool.name, label: capitalised(label), detail });
  }
  optionsOfCatalogue.set(catalogue, options);
  return options;
}

export function toolLabels(names: string[], { catalogue }: FormContext): string[] {
  return names.flatMap((name) => toolOptions(catalogue).get(name)?.label ?? []);
}

export function toolsNamed(names: string[], context: FormContext): Tool[] {
  return context.catalogue.filter((tool) => names.includes(tool.name));
}

/** The same items, with those that pass the test moved to the front. */
export function firstThose<Item>(items: Item[], test: (item: Item) => boolean): Item[] {
  const [first, rest]: [Item[], Item[]] = [[], []];
  for (const item of items) (test(item) ? first : rest).push(item);
  return first.concat(rest);
}
