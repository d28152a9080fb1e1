import { groupedBy } from "../data/lists.ts";
import type { Sentence } from "../dialog/prompt.ts";
import { REQUESTER, type Spec } from "../spec/spec.ts";
import type { Tool } from "../spec/tool.ts";
import { lowerFirst } from "../text/letters.ts";
import { oneLine } from "../text/printable.ts";
import { type Say, speaker } from "../wording/wording.ts";
import { distinctToolWords, fieldInWords, toolInFull } from "./tool-words.ts";

export type Conjunction = "and" | "or";

/** A specification, with the means to put its parts into words. */
export interface Voice {
  spec: Spec;
  say: Say<"readback">;
  tool: (name: string) => Tool | undefined;
  /** Quoted, and joined into a list. */
  tools: (names: string[], conjunction: Conjunction) => string;
  /** Someone to ask or hand over to, who may be unnamed. */
  person: (who: string | undefined) => string;
  /** An author's infinitive phrase, fit to follow "I". */
  action: (text: string) => string;
  /** An author's clause, fit to follow "if" or "when". */
  clause: (text: string) => string;
  /** An author's noun phrase, fit for the middle of a sentence. */
  phrase: (text: string) => string;
}

/** `known` are the tools to be told apart, where they are more than the specification's own. */
export function voiceOf(spec: Spec, known: Tool[] = spec.tools): Voice {
  const say = speaker(spec.language, "readback");
  const byName = new Map(spec.tools.map((tool) => [tool.name, tool]));
  const words = distinctToolWords(known, toolInFull);
  // A hand-written text may be a whole sentence, or bring the opening word that its frame supplies.
  const opening = (key: "strayBeforeAction" | "strayBeforeClause" | "neverCapitalised"): RegExp =>
    new RegExp(`^(?:${say(key)}) `, "i");
  const [strayAction, strayClause] = [opening("strayBeforeAction"), opening("strayBeforeClause")];
  const commonWord = opening("neverCapitalised");
  const phrase = (text: string): string => {
    const bare = unstopped(text);
    return commonWord.test(bare) ? lowerFirst(bare) : bare;
  };
  return {
    spec,
    say,
    phrase,
    clause: (text) => phrase(oneLine(text).replace(strayClause, "")),
    tool: (name) => byName.get(name),
    tools: (names, conjunction) => {
      const labels = [...new Set(names)].map((name) => quoted(words.get(name) ?? fieldInWords(name)));
      return listed(say, labels, conjunction);
    },
    person: (who) => (who === undefined ? say("somebody") : who === REQUESTER ? say("requester") : phrase(who)),
    action: (text) => lowerFirst(unstopped(text).replace(strayAction, "")),
  };
}

/** Something worked out from the whole specification, once for each voice and only if it is asked for. */
export function perVoice<T extends object>(work: (voice: Voice) => T): (voice: Voice) => T {
  const known = new WeakMap<Voice, T>();
  return (voice) => {
    const value = known.get(voice) ?? work(voice);
    known.set(voice, value);
    return value;
  };
}

export function listed(say: Say<"readback">, items: string[], conjunction: Conjunction): string {
  const last = items.at(-1) ?? "";
  return items.length > 1 ? `${items.slice(0, -1).join(", ")} ${say(conjunction)} ${last}` : last;
}

export function quoted(text: string): string {
  return `“${text}”`;
}

/** A sentence, with the author's words from the elements that it tells of. */
export function sentence(text: string, ...sources: { said?: string[] }[]): Sentence {
  const said = [...new Set(sources.flatMap((source) => source.said ?? []).map(oneLine))];
  return said.length > 0 ? { text, said } : { text };
}

/** Sentences that read the same become one, with all the words behind them. */
export function withoutRepeats(sentences: Sentence[]): Sentence[] {
  return groupedBy(sentences, (it) => it.text).map((same) => sentence(same[0].text, ...same));
}

function unstopped(text: string): string {
  return oneLine(text).replace(/ ?[.,;:!]$/, "");
}
