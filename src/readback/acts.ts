import { groupedBy } from "../data/lists.ts";
import type { Exception, Step } from "../spec/spec.ts";
import { fold } from "../text/fold.ts";
import { type Conjunction, listed, perVoice, type Voice } from "./voice.ts";

/** Beyond this, a tool is better known by what it does than by a list of what it is used for. */
const MAX_USES = 2;

/** A step or an exception that reaches tools. */
interface Use {
  place: number;
  /** Its own words and where to find it, if it has words that no other use shares. */
  label?: string;
  /** The tools that its words are about: those that change something, if any does. */
  acting: string[];
}

/**
 * Using these tools, as a phrase to follow "I". Each step has already said which tool it uses, so the author's words
 * for the step can stand for the tool, provided that they cover every use of it and no tool besides.
 */
export function actsInWords(voice: Voice, names: string[], conjunction: Conjunction): string {
  const { say } = voice;
  const wanted = new Set(names);
  const told = new Set<Use>();
  const [consulted, described]: [string[], string[]] = [[], []];
  for (const name of wanted) {
    const uses = usesByTool(voice).get(name) ?? [];
    const fits = ({ label, acting }: Use): boolean =>
      !!label && acting.includes(name) && acting.every((tool) => wanted.has(tool));
    const need = needServedBy(voice, name);
    if (uses.length > 0 && uses.length <= MAX_USES && uses.every(fits)) for (const use of uses) told.add(use);
    else if (need) consulted.push(need);
    else described.push(name);
  }
  const acts = [
    ...[...told].sort((a, b) => a.place - b.place).map(({ label = "" }) => label),
    ...consulted.map((need) => say("act.consult", { need })),
    ...(described.length > 0 ? [say("act.use", { tools: voice.tools(described, conjunction) })] : []),
  ];
  return listed(say, acts, conjunction);
}

/** What the author calls the one thing that a lookup fetches. */
export function needServedBy(voice: Voice, tool: string): string | undefined {
  return needsByTool(voice).get(tool);
}

const usesByTool = perVoice((voice): Map<string, Use[]> => {
  const { say, spec } = voice;
  const placed = (element: Step | Exception, number: number): { reaches: string[]; label?: string } => {
    const { text, reaches = [] } = element;
    if (text === undefined || ("by" in element && element.by !== undefined)) return { reaches };
    const key = "id" in element ? "act.step" : number > 0 ? "act.exception" : "act.anywhere";
    return { reaches, label: say(key, { text: voice.action(text), number }) };
  };
  const elements = [
    ...spec.steps.map((step, index) => placed(step, index + 1)),
    ...spec.steps.flatMap(({ exceptions = [] }, index) => exceptions.map((it) => placed(it, index + 1))),
    ...spec.exceptions.map((exception) => placed(exception, 0)),
  ];
  const uses = new Map<string, Use[]>();
  for (const [place, alike] of groupedBy(elements, ({ label = "" }) => label).entries()) {
    for (const { reaches, label } of alike) {
      const changing = reaches.filter((name) => voice.tool(name)?.effect !== "read");
      const use = { place, label: alike.length > 1 ? undefined : label, acting: changing.length ? changing : reaches };
      for (const name of new Set(reaches)) if (!uses.get(name)?.push(use)) uses.set(name, [use]);
    }
  }
  return uses;
});

const needsByTool = perVoice((voice): Map<string, string> => {
  // "the order, with what they paid" is "the order" from then on.
  const needs = voice.spec.reads.map(({ text, tool = "" }) => ({
    tool,
    words: voice.phrase(text).split(/[,:] | \(/)[0] ?? "",
  }));
  const alone = (keyOf: (need: (typeof needs)[number]) => string): typeof needs =>
    groupedBy(needs, keyOf).flatMap((group) => (group.length === 1 ? group : []));
  const unlikeOthers = new Set(alone(({ words }) => fold(words)));
  const clear = alone(({ tool }) => tool).filter(
    (it) => unlikeOthers.has(it) && voice.tool(it.tool)?.effect === "read",
  );
  return new Map(clear.map(({ tool, words }) => [tool, words]));
});
