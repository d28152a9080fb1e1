import type { Passage } from "../dialog/prompt.ts";
import { allExceptions } from "../spec/elements.ts";
import { isOutright } from "../spec/guard.ts";
import { EFFECTS, type Tool } from "../spec/tool.ts";
import { actsInWords } from "./acts.ts";
import { rulesOn, toolsInUse } from "./rules-by-tool.ts";
import { sentence, type Voice } from "./voice.ts";

const FREEDOMS = ["free", "bounded", "asked", "forbidden", "unused"] as const;

/** Which changes the agent makes on its own, and which of them are final. */
export function powerPassages(voice: Voice): Passage[] {
  const { say, spec } = voice;
  const elements = [...spec.steps, ...allExceptions(spec)];
  const freedoms = new Map(spec.tools.map((tool) => [tool, freedomOf(voice, tool)]));
  const statements = FREEDOMS.flatMap((freedom) =>
    EFFECTS.filter((effect) => effect !== "read" || freedom === "unused").flatMap((effect) => {
      const names = spec.tools
        .filter((it) => it.effect === effect && freedoms.get(it) === freedom)
        .map((it) => it.name);
      if (names.length === 0) return [];
      const acts = actsInWords(voice, names, freedom === "free" || freedom === "bounded" ? "and" : "or");
      const sources = elements.filter(({ reaches }) => reaches?.some((name) => names.includes(name)));
      return sentence(say(`power.${freedom}`, { acts, effect }), ...sources);
    }),
  );
  const changesAlone = spec.tools.some((it) => it.effect !== "read" && /free|bounded/.test(freedoms.get(it) ?? ""));
  const preface = toolsInUse(voice).size === 0 ? "power.noTools" : changesAlone ? "power.onceTrusted" : "power.none";
  return [{ heading: say("power.heading"), sentences: [{ text: say(preface) }, ...statements] }];
}

/** Undefined for a tool that is in the job only to be forbidden by name: its rule has said it all. */
function freedomOf(voice: Voice, { name }: Tool): (typeof FREEDOMS)[number] | undefined {
  const rules = rulesOn(voice, name);
  const outright = rules.filter(({ guard }) => isOutright(guard));
  const bans = outright.filter(({ kind }) => kind === "never");
  if (!toolsInUse(voice).has(name)) return bans.some(({ guard }) => guard.tools.length === 1) ? undefined : "unused";
  if (bans.length > 0) return "forbidden";
  return outright.length > 0 ? "asked" : rules.length > 0 ? "bounded" : "free";
}
