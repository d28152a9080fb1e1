import stringify from "safe-stable-stringify";
import type { Sentence } from "../dialog/prompt.ts";
import { stepIndex } from "../spec/elements.ts";
import { isOutright } from "../spec/guard.ts";
import type { Exception, Rule, Spec, Step } from "../spec/spec.ts";
import { oneLine } from "../text/printable.ts";
import { actsInWords } from "./acts.ts";
import { guardInWords } from "./conditions.ts";
import { readSentences, triggerSentence } from "./opening.ts";
import { type RuleKind, ruleInWords } from "./rule.ts";
import { closingInWords, exceptionSentence, isRepeated, repeatSentence, stepSentences } from "./steps.ts";
import { listed, quoted, sentence, type Voice, voiceOf, withoutRepeats } from "./voice.ts";

/** The same part in the two versions; one that a version lacks is undefined. */
type Pair<T> = [T | undefined, T | undefined];
type Voices = [Voice, Voice];

/** What differs between two versions, one change to an entry, in the later one's language. Empty only if nothing does. */
export function describeChanges(before: Spec, after: Spec): Sentence[] {
  const known = [...before.tools, ...after.tools];
  const voices: Voices = [voiceOf({ ...before, language: after.language }, known), voiceOf(after, known)];
  const { say } = voices[1];
  const part = <T>(about: string, of: (spec: Spec) => T | undefined, tell: Tell<T>): Sentence[] =>
    change(voices, about, [of(before), of(after)], tell);
  const changes = [
    ...(before.name === after.name ? [] : [{ text: say("diff.name", { name: oneLine(after.name) }) }]),
    ...(before.language === after.language ? [] : [{ text: say("diff.language") }]),
    ...part(say("diff.trigger"), (spec) => spec.trigger, triggerSentence),
    ...part(say("diff.reads"), (spec) => (spec.reads.length > 0 ? spec.reads : undefined), readSentences),
    ...stepChanges(voices),
    ...part(say("diff.repeat"), (spec) => spec.repeat, repeatSentence),
    ...exceptionChanges(voices, say("diff.anywhere"), before.exceptions, after.exceptions),
    ...ruleChanges(voices, "approvals"),
    ...ruleChanges(voices, "never"),
    ...part(
      say("diff.closing"),
      (spec) => spec.closing,
      (voice, closing) => sentence(closingInWords(voice, closing.text), closing),
    ),
    ...toolChanges(voices),
  ];
  if (changes.length > 0 || stringify(before) === stringify(after)) return withoutRepeats(changes);
  return [{ text: say("diff.wordingOnly") }];
}

type Tell<T> = (voice: Voice, part: T) => Sentence | Sentence[];

function change<T>([then, now]: Voices, about: string, [was, is]: Pair<T>, tell: Tell<T>): Sentence[] {
  if (substance(was) === substance(is)) return [];
  const old = was === undefined ? [] : [tell(then, was)].flat();
  const fresh = is === undefined ? [] : [tell(now, is)].flat();
  const [before = "", after = ""] = [old, fresh].map((sentences) => sentences.map(({ text }) => text).join(" "));
  if (before === after) return [];
  const key = was === undefined ? "diff.added" : is === undefined ? "diff.removed" : "diff.changed";
  return [sentence(now.say(key, { about, before, after }), ...(is === undefined ? old : fresh))];
}

/** A part without the quotes behind it. */
function substance(part: unknown): string | undefined {
  return stringify(part, (key, value) => (key === "said" ? undefined : value));
}

/** Matches parts by the first likeness that finds a partner. */
function paired<T>(before: T[], after: T[], ...likenesses: ((part: T) => unknown)[]): Pair<T>[] {
  const unmatched = [...before];
  const pairs = after.map((part): Pair<T> => [undefined, part]);
  for (const likeness of likenesses) {
    const keys = unmatched.map(likeness);
    for (const pair of pairs) {
      const index = pair[0] === undefined && pair[1] !== undefined ? keys.indexOf(likeness(pair[1])) : -1;
      if (index < 0) continue;
      keys.splice(index, 1);
      [pair[0]] = unmatched.splice(index, 1);
    }
  }
  return [...unmatched.map((part): Pair<T> => [part, undefined]), ...pairs];
}

function stepChanges(voices: Voices): Sentence[] {
  const [{ spec: before }, { spec: after, say, action }] = voices;
  const pairs = paired(before.steps, after.steps, (step) => step.id);
  const changes = pairs.flatMap(([was, is]) => {
    const number = (is ? after.steps.indexOf(is) : before.steps.indexOf(was as Step)) + 1;
    const about = say(is ? "diff.step" : "diff.formerStep", { number });
    const bare: Pair<Step> = [was && { ...was, exceptions: undefined }, is && { ...is, exceptions: undefined }];
    return [
      ...change(voices, about, bare, (voice, step) => stepSentences(voice, step, "")),
      ...exceptionChanges(voices, about, was?.exceptions ?? [], is?.exceptions ?? [], (is ?? was)?.id),
    ];
  });
  const kept = pairs.flatMap(([was, is]) => (was && is ? [before.steps.indexOf(was)] : []));
  if (kept.every((place, index) => place > (kept[index - 1] ?? -1))) return changes;
  const order = after.steps.map((step) => quoted(action(step.text)));
  return [...changes, { text: say("diff.order", { steps: listed(say, order, "and") }) }];
}

function exceptionChanges(voices: Voices, about: string, was: Exception[], is: Exception[], id?: string): Sentence[] {
  const tell: Tell<Exception> = (voice, exception) => {
    const index = stepIndex(voice.spec.steps, id);
    return exceptionSentence(voice, exception, index < 0 ? undefined : isRepeated(voice.spec, index));
  };
  return paired(was, is, substance, (it) => it.when).flatMap((pair) => change(voices, about, pair, tell));
}

function ruleChanges(voices: Voices, kind: RuleKind): Sentence[] {
  const [then, now] = voices;
  const enforced = ({ guard, approver, text }: Rule): unknown => stringify([guard ?? text, approver]);
  const toolsOf = ({ guard, text }: Rule): unknown => stringify(guard?.tools ?? text);
  const likenesses = [enforced, (it: Rule) => `${toolsOf(it)}${it.text}`, (it: Rule) => it.text, toolsOf];
  return paired<Rule>(then.spec[kind], now.spec[kind], ...likenesses).flatMap(([was, is]) => {
    if (was && is && enforced(was) === enforced(is)) return [];
    const sameScope = was && is && toolsOf(was) === toolsOf(is) && was.approver === is.approver;
    // With only the condition changed, the two conditions side by side show it best.
    if (sameScope && was.guard && is.guard && !isOutright(was.guard) && !isOutright(is.guard)) {
      const [before, after] = [guardInWords(then, was.guard), guardInWords(now, is.guard)];
      const scope = { approver: now.person(is.approver), acts: actsInWords(now, is.guard.tools, "or") };
      return before === after ? [] : [sentence(now.say(`diff.${kind}`, { ...scope, before, after }), is)];
    }
    const about = now.say(was?.guard || is?.guard ? "diff.rule" : "diff.instruction");
    return change(voices, about, [was, is], (voice, rule) => {
      const words = ruleInWords(voice, kind, rule);
      return sentence(!rule.guard && was?.guard ? `${words} ${voice.say("diff.unenforced")}` : words, rule);
    });
  });
}

function toolChanges([then, now]: Voices): Sentence[] {
  const { say } = now;
  return paired(then.spec.tools, now.spec.tools, (tool) => tool.name).flatMap(([was, is]) => {
    const tool = now.tools([(is ?? was)?.name ?? ""], "and");
    const effect = say(`effect.${is?.effect ?? "read"}`);
    if (!was || !is) return [{ text: say(is ? "diff.toolAdded" : "diff.toolRemoved", { tool, effect }) }];
    const redefined = stringify({ ...was, effect: is.effect }) !== stringify(is);
    return [
      was.effect === is.effect ? [] : say("diff.effect", { tool, effect, before: say(`effect.${was.effect}`) }),
      redefined ? say("diff.toolRedefined", { tool }) : [],
    ]
      .flat()
      .map((text) => ({ text }));
  });
}
