import { type Dialog, pick } from "../dialog/dialog.ts";
import type { Option } from "../dialog/prompt.ts";
import type { FormContext } from "../form/context.ts";
import { stepChoices } from "../form/exception.ts";
import { toolsNamed } from "../form/tools.ts";
import { toolInWords } from "../readback/tool-words.ts";
import type { Step } from "../spec/spec.ts";
import { oneLine } from "../text/printable.ts";
import { firstLetters } from "../text/shorten.ts";
import type { Language } from "../wording/languages.ts";
import { type MessageKey, type Say, speaker } from "../wording/wording.ts";
import type { Draft } from "./interview.ts";
import type { Quoting } from "./quotes.ts";
import type { Situation } from "./stage.ts";

const EXCERPT_LENGTH = 160;

/** What a follow-up has to hand: the draft, the author's language, and what the form's dialogs need. */
export interface Desk extends FormContext {
  situation: Situation;
  draft: Draft;
  say: Say<"interview">;
}

export function deskOf(situation: Situation, draft = situation.interview.draft): Desk {
  const { language, timezone, answers } = situation.interview;
  return {
    situation: { ...situation, interview: { ...situation.interview, draft } },
    draft,
    say: speaker(language, "interview"),
    language,
    timezone,
    answers,
    catalogue: situation.catalogue ?? [],
    job: draft.job,
  };
}

export function excerpt(text: string, length = EXCERPT_LENGTH): string {
  return firstLetters(oneLine(text), length);
}

export function quoted(words: string, language: Language): string {
  return speaker(language, "interview")("quoted", { words });
}

/** The author's own words for an element, or failing those its text. */
export function wordsFor(element: Quoting & ({ text: string } | { when: string })): string {
  return excerpt(element.said?.join(" … ") || ("when" in element ? element.when : element.text));
}

export function toolWords(desk: Desk, names: string[]): string {
  const { language } = desk;
  const words = toolsNamed(names, desk).map((tool) => quoted(toolInWords(tool), language));
  return new Intl.ListFormat(language, { type: "disjunction" }).format(words);
}

export function options(say: Desk["say"], keys: MessageKey<"interview">[], values = {}): Option[] {
  return keys.map((key) => ({ value: key, label: say(key, values) }));
}

/** Asks for one of a few fixed choices, each known by its wording's key. */
export function choose<Key extends MessageKey<"interview">>(
  { say }: Desk,
  asking: { title: string; help?: string },
  keys: Key[],
  values = {},
): Dialog<Key> {
  return pick<Key>({ ...asking, options: options(say, keys, values) });
}

export function stepOptions(steps: Step[]): Option[] {
  return stepChoices(steps).map(({ value, label }) => ({ value: `step:${value}`, label }));
}

export function chosenStep(steps: Step[], value: string): Step | undefined {
  return steps.find((step) => `step:${step.id}` === value);
}
