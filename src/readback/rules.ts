import type { Passage, Sentence } from "../dialog/prompt.ts";
import { type Guard, resultRefs } from "../spec/guard.ts";
import { fieldAt, fieldName } from "./conditions.ts";
import { edgesInWords } from "./edges.ts";
import { type RuleKind, ruleInWords } from "./rule.ts";
import { shortened } from "./tool-words.ts";
import { groupedBy, lowerFirst, sentence, type Voice, withoutRepeats } from "./voice.ts";

/** The enforced rules of one kind, a paragraph to each set of tools. `explained` gathers the fields glossed so far. */
export function enforcedPassages(voice: Voice, kind: RuleKind, explained: Set<string>): Passage[] {
  const { say, spec } = voice;
  const rules = spec[kind].flatMap(({ guard, ...rule }) => (guard ? [{ ...rule, guard }] : []));
  const heading = say(`${kind}.heading`);
  if (rules.length === 0) return [{ heading, sentences: [{ text: say(`${kind}.none`) }] }];

  const paragraphs = groupedBy(rules, ({ guard }) => JSON.stringify(guard.tools.toSorted())).map((group) => {
    const distinct = groupedBy(group, (rule) => ruleInWords(voice, kind, rule));
    const sentences = distinct.flatMap((same, index) => [
      sentence(ruleInWords(voice, kind, same[0], index > 0), ...same),
      ...glosses(voice, same[0].guard, explained),
      ...edgesInWords(voice, same[0].guard).map((text) => sentence(text, ...same)),
    ]);
    return { sentences: withoutRepeats(sentences) };
  });
  const preface = [say(`${kind}.enforced`)];
  if (rules.some(({ guard }) => resultRefs(guard).length > 0)) preface.push(say("lookUpFirst"));
  const fresh = preface.filter((text) => isNew(explained, text));
  return [{ heading, sentences: fresh.map((text) => ({ text })) }, ...paragraphs];
}

export function instructionPassages(voice: Voice): Passage[] {
  const instructions = (["approvals", "never"] as const).flatMap((kind) =>
    voice.spec[kind].filter((rule) => !rule.guard).map((rule) => sentence(ruleInWords(voice, kind, rule), rule)),
  );
  if (instructions.length === 0) return [];
  const sentences = withoutRepeats(instructions);
  const caveat = voice.say("instructions.caveat", { several: String(sentences.length > 1) });
  return [{ heading: voice.say("instructions.heading"), sentences: [...sentences, { text: caveat }] }];
}

/** A bare figure or code can only be checked against its unit, which the tool's own description gives. */
function glosses(voice: Voice, { where = [], tally, tools }: Guard, explained: Set<string>): Sentence[] {
  const figures = where.filter(({ value }) => [value].flat().some((it) => /^-?\d/.test(String(it))));
  const subjects = [...figures, ...(tally?.sum ? [{ arg: tally.sum }] : [])];
  return subjects.flatMap((subject) => {
    const field = fieldAt(voice, { tools }, subject);
    if (!field?.description || !field.path) return [];
    const meaning = lowerFirst(shortened(field.description));
    const text = voice.say("gloss", { field: fieldName(field.path), meaning });
    return isNew(explained, text) ? [{ text }] : [];
  });
}

function isNew(seen: Set<string>, text: string): boolean {
  return seen.size < seen.add(text).size;
}
