import type { Passage, Sentence } from "../dialog/prompt.ts";
import { stepIndex } from "../spec/elements.ts";
import type { Exception, Repeat, Spec, Step } from "../spec/spec.ts";
import { factConditionInWords, findingsInWords } from "./facts.ts";
import { numberInWords } from "./figures.ts";
import { listed, sentence, type Voice } from "./voice.ts";

const LINKS = ["link.then", "link.next", "link.after"] as const;

/** A numbered paragraph to each step, with what may go wrong in it. */
export function stepPassages(voice: Voice): Passage[] {
  const { say, spec } = voice;
  const { steps, repeat } = spec;
  const passages = steps.flatMap((step, index): Passage[] => {
    const link = say(linkTo(index, spec));
    const [main, ...details] = stepSentences(voice, step, link);
    const exceptions = (step.exceptions ?? []).map((it) => exceptionSentence(voice, it, isRepeated(spec, index)));
    const own = { sentences: [{ ...main, text: `${index + 1}. ${main.text}` }, ...details, ...exceptions] };
    return repeat?.from === step.id ? [{ sentences: [repeatSentence(voice, repeat)] }, own] : [own];
  });
  if (steps.length === 0) {
    const tools = spec.tools.map((tool) => tool.name);
    const text = tools.length > 0 ? say("steps.single", { using: using(voice, tools) }) : say("steps.none");
    passages.push({ sentences: [{ text }] });
  }
  const closing = spec.closing && sentence(closingInWords(voice, spec.closing.text), spec.closing);
  const anywhere = spec.exceptions.map((exception) => exceptionSentence(voice, exception));
  passages.push({ sentences: anywhere }, { sentences: closing ? [closing] : [] });
  if (steps.length > 0) passages.unshift({ sentences: [{ text: say("steps.enforced") }] });
  const [first, ...rest] = passages.filter(({ sentences }) => sentences.length > 0);
  return [{ heading: say("steps.heading"), sentences: first?.sentences ?? [] }, ...rest];
}

/** What a step is, leaving out its exceptions. `link` opens the first sentence. */
export function stepSentences(voice: Voice, step: Step, link: string): [Sentence, ...Sentence[]] {
  const { say } = voice;
  const parts = { text: voice.action(step.text), using: using(voice, step.reaches) };
  const own = step.reaches.length > 0 ? say("step.own", parts) : say("step.unaided", parts);
  const doing = step.by === undefined ? own : say("step.byPerson", { ...parts, person: voice.person(step.by) });
  const conditions = (step.onlyIf ?? []).map((condition) => factConditionInWords(voice, condition));
  const main =
    conditions.length > 0
      ? say("step.onlyIf", { link, doing, conditions: listed(say, conditions, "and") })
      : `${link} ${doing}.`;
  const details = [
    ...findingsInWords(voice, step.finds ?? []),
    ...(step.endsWhen ? [say("step.endsWhen", { clause: voice.clause(step.endsWhen) })] : []),
  ];
  return [sentence(main.trim(), step), ...details.map((text) => sentence(text, step))];
}

/** `inRound` is left out for an exception that may arise at any step. */
export function exceptionSentence(voice: Voice, exception: Exception, inRound?: boolean): Sentence {
  const { say } = voice;
  const { when, text, reaches = [] } = exception;
  const outcome = outcomeInWords(voice, exception, inRound);
  const parts = { when: voice.clause(when), anywhere: String(inRound === undefined), outcome };
  const tools = using(voice, reaches);
  const words = text
    ? say("exception.acting", { ...parts, text: voice.action(text), using: tools })
    : say("exception.plain", { ...parts, using: tools });
  return sentence(words, exception);
}

export function outcomeInWords({ say, spec, person }: Voice, { then, to }: Exception, inRound?: boolean): string {
  const target = stepIndex(spec.steps, to);
  return say(`outcome.${then}`, {
    round: String(inRound ?? spec.repeat !== undefined),
    person: person(to),
    number: target < 0 ? "?" : target + 1,
  });
}

export function repeatSentence(voice: Voice, repeat: Repeat): Sentence {
  const [from, through] = repeatedRange(voice.spec);
  const text = voice.say("repeat", {
    single: String(from === through),
    from: from + 1,
    through: through + 1,
    each: voice.phrase(repeat.each),
    atMost: numberInWords(voice, repeat.atMost),
  });
  return sentence(text, repeat);
}

export function closingInWords(voice: Voice, text: string): string {
  return voice.say("closing", { clause: voice.clause(text) });
}

export function isRepeated(spec: Spec, index: number): boolean {
  const [from, through] = repeatedRange(spec);
  return from >= 0 && from <= index && index <= through;
}

/** The indices of the first and last repeated steps; both -1 if none is. */
export function repeatedRange({ steps, repeat }: Spec): [number, number] {
  const indexOf = (id?: string): number => stepIndex(steps, id);
  return [indexOf(repeat?.from), indexOf(repeat?.through)];
}

function linkTo(index: number, spec: Spec): `link.${"first" | "last" | "afterRounds" | "then" | "next" | "after"}` {
  if (isRepeated(spec, index - 1) && !isRepeated(spec, index)) return "link.afterRounds";
  if (index === 0) return "link.first";
  return index === spec.steps.length - 1 ? "link.last" : (LINKS[(index - 1) % LINKS.length] ?? "link.then");
}

/** Where some of the tools only look things up, it says which: later sentences take the step to mean the others. */
function using(voice: Voice, tools: string[]): string {
  if (tools.length === 0) return "";
  const lookups = tools.filter((name) => voice.tool(name)?.effect === "read");
  const changes = tools.filter((name) => !lookups.includes(name));
  const isMixed = lookups.length > 0 && changes.length > 0;
  const main = isMixed ? changes : tools;
  const words = voice.say("using", { tools: voice.tools(main, "and"), several: String(main.length > 1) });
  return isMixed ? voice.say("usingWithLookups", { using: words, lookups: voice.tools(lookups, "and") }) : words;
}
