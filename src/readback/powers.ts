import type { Passage, Sentence } from "../dialog/prompt.ts";
import { everOpenTools } from "../gate/open-tools.ts";
import { allExceptions, allRules } from "../spec/elements.ts";
import { isOutright } from "../spec/guard.ts";
import type { Rule, Spec } from "../spec/spec.ts";
import { EFFECTS, type Tool } from "../spec/tool.ts";
import { fieldInWords } from "./tool-words.ts";
import { listed, sentence, type Voice } from "./voice.ts";

const FREEDOMS = ["free", "bounded", "asked", "forbidden", "unused"] as const;

/** Which changes the agent makes on its own, which of them are final, and what it has no tool for. */
export function powerPassages(voice: Voice): Passage[] {
  const { say, spec } = voice;
  const open = everOpenTools(spec);
  const elements = [...spec.steps, ...allExceptions(spec)];
  const freedoms = new Map(spec.tools.map((tool) => [tool, open.has(tool.name) ? freedomOf(spec, tool) : "unused"]));
  const statements = FREEDOMS.flatMap((freedom) =>
    EFFECTS.filter((effect) => effect !== "read" || freedom === "unused").flatMap((effect) => {
      const names = spec.tools
        .filter((it) => it.effect === effect && freedoms.get(it) === freedom)
        .map((it) => it.name);
      if (names.length === 0) return [];
      const tools = voice.tools(names, freedom === "free" || freedom === "bounded" ? "and" : "or");
      const sources = elements.filter(({ reaches }) => reaches?.some((name) => names.includes(name)));
      return sentence(say(`power.${freedom}`, { tools, effect }), ...sources);
    }),
  );
  const changesAlone = spec.tools.some((it) => it.effect !== "read" && /free|bounded/.test(freedoms.get(it) ?? ""));
  const preface = { text: say(changesAlone ? "power.onceTrusted" : "power.none") };
  return [
    { heading: say("power.heading"), sentences: [preface, ...statements] },
    { heading: say("tools.heading"), sentences: [...unserved(voice), ...inventory(voice, open)] },
  ];
}

function freedomOf(spec: Spec, { name }: Tool): (typeof FREEDOMS)[number] {
  const covers = ({ guard }: Rule): boolean => !!guard?.tools.includes(name);
  const always = (rule: Rule): boolean => covers(rule) && !!rule.guard && isOutright(rule.guard);
  if (spec.never.some(always)) return "forbidden";
  if (spec.approvals.some(always)) return "asked";
  return allRules(spec).some(covers) ? "bounded" : "free";
}

function unserved({ say, spec }: Voice): Sentence[] {
  const steps = spec.steps.filter((step) => step.reaches.length === 0 && step.by === undefined);
  if (steps.length === 0) return [];
  const numbers = steps.map((step) => String(spec.steps.indexOf(step) + 1));
  const text = say("tools.unserved", { numbers: listed(say, numbers, "and"), several: String(steps.length > 1) });
  return [sentence(text, ...steps)];
}

/** By name, since two tools that describe themselves alike are still two tools. */
function inventory(voice: Voice, open: Set<string>): Sentence[] {
  const { say } = voice;
  if (open.size === 0) return [{ text: say("tools.none") }];
  const sentences = (["reading", "changing"] as const).flatMap((use) => {
    const names = [...open].filter((name) => (voice.tool(name)?.effect === "read") === (use === "reading"));
    const words = names.map((name) => `‘${fieldInWords(name)}’`);
    const parts = { names: listed(say, words, "and"), several: String(names.length > 1) };
    return names.length > 0 ? [{ text: say(`tools.${use}`, parts) }] : [];
  });
  return [...sentences, { text: say("tools.noOther") }];
}
