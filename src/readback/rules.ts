import { groupedBy } from "../data/lists.ts";
import type { Passage, Sentence } from "../dialog/prompt.ts";
import { type Guard, resultRefs } from "../spec/guard.ts";
import type { Rule } from "../spec/spec.ts";
import { edgesOf } from "./edges.ts";
import { fieldAt, fieldName } from "./fields.ts";
import { type RuleKind, ruleInWords } from "./rule.ts";
import { shortened } from "./tool-words.ts";
import { sentence, type Voice, withoutRepeats } from "./voice.ts";

type Enforced = Rule & { guard: Guard };

/** The enforced rules of one kind, gathered by tool. `explained` gathers the fields glossed so far. */
export function enforcedPassages(voice: Voice, kind: RuleKind, explained: Set<string>): Passage[] {
  const { say, spec } = voice;
  const rules = spec[kind].flatMap(({ guard, ...rule }) => (guard ? [{ ...rule, guard }] : []));
  const heading = say(`${kind}.heading`);
  if (rules.length === 0) return [{ heading, sentences: [{ text: say(`${kind}.none`) }] }];

  const groups = groupedBy(rules, ({ guard }) => JSON.stringify(guard.tools.toSorted()));
  const paragraphs = groups.flatMap((group) => aboutSameTools(voice, kind, group, explained));
  const preface = [say(`${kind}.enforced`)];
  if (rules.some(({ guard }) => resultRefs(guard).length > 0)) preface.push(say("lookUpFirst"));
  const fresh = preface.filter((text) => isNew(explained, text));
  return [{ heading, sentences: fresh.map((text) => ({ text })) }, ...paragraphs];
}

/** The tools are named once. A paragraph ends after a limit's edge, so that the next rule is not taken for more of it. */
function aboutSameTools(voice: Voice, kind: RuleKind, rules: Enforced[], explained: Set<string>): Passage[] {
  const paragraphs: Sentence[][] = [[]];
  const shown = new Set<string>();
  for (const [index, same] of groupedBy(rules, (rule) => ruleInWords(voice, kind, rule)).entries()) {
    const [rule] = same;
    const edges = edgesOf(voice, rule.guard)
      .filter(({ clause, supposing }) => supposing || isNew(shown, clause))
      .map(({ clause, supposing }, place) => {
        const lead = supposing ? "given" : place > 0 ? "further" : "so";
        return sentence(voice.say("edge.sentence", { lead, edge: clause }), ...same);
      });
    // "I also ask" can open a paragraph; "Nor do I" cannot.
    const followsOn = kind === "approvals" ? index > 0 : paragraphs.at(-1)?.length !== 0;
    const stated = sentence(ruleInWords(voice, kind, rule, followsOn), ...same);
    const asides = [...edges, ...glosses(voice, rule.guard, explained)];
    paragraphs.at(-1)?.push(stated, ...asides);
    if (asides.length > 0) paragraphs.push([]);
  }
  return paragraphs.filter((sentences) => sentences.length > 0).map((sentences) => ({ sentences }));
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

/** A bare figure, code or yes can only be checked against its meaning, which the tool's own description gives. */
function glosses(voice: Voice, { where = [], tally, tools }: Guard, explained: Set<string>): Sentence[] {
  const figures = where.filter(
    ({ op, value }) =>
      /[<>]/.test(op) || [value].flat().some((it) => typeof it === "boolean" || /^-?\d/.test(String(it))),
  );
  const subjects = [...figures, ...(tally?.sum ? [{ arg: tally.sum }] : [])];
  return subjects.flatMap((subject) => {
    const field = fieldAt(voice, { tools }, subject);
    if (!field?.description || !field.path) return [];
    const meaning = shortened(field.description);
    const text = voice.say("gloss", { field: fieldName(field.path), meaning });
    return isNew(explained, text) ? [{ text }] : [];
  });
}

function isNew(seen: Set<string>, text: string): boolean {
  return seen.size < seen.add(text).size;
}
