import { askText, type Dialog, pick, pickMany } from "../dialog/dialog.ts";
import type { Option, PickManyPrompt, TextPrompt } from "../dialog/prompt.ts";
import { hasWords } from "../text/letters.ts";
import { oneLine } from "../text/printable.ts";
import { firstLetters } from "../text/shorten.ts";
import { type Say, speaker } from "../wording/wording.ts";
import type { FormContext } from "./context.ts";

const MAX_PHRASE_LENGTH = 2000;
const MAX_QUOTED_LENGTH = 120;

export interface Choice<Value> extends Omit<Option, "value"> {
  value: Value;
}

export function wording(context: FormContext): Say<"form"> {
  return speaker(context.language, "form");
}

/** A picker of any values. With only one possible answer, nothing is asked. */
export function* choose<Value>(
  { evenIfAlone, ...asking }: { title: string; help?: string; initial?: Value; evenIfAlone?: boolean },
  choices: Choice<Value>[],
): Dialog<Value> {
  const initial = choices.findIndex(({ value }) => asking.initial !== undefined && value === asking.initial);
  const options = choices.map((choice, index) => ({ ...choice, value: String(index) }));
  const index =
    choices.length === 1 && !evenIfAlone ? 0 : yield* pick({ ...asking, options, initial: options[initial]?.value });
  return (choices[Number(index)] as Choice<Value>).value;
}

export function* pickSome(prompt: Omit<PickManyPrompt, "kind" | "check">, context: FormContext): Dialog<string[]> {
  const check = (values: string[]): string | undefined => (values.length ? undefined : wording(context)("pick.some"));
  return yield* pickMany({ ...prompt, check });
}

/** A few words on one line. */
export function* askPhrase(
  { optional, ...prompt }: Omit<TextPrompt, "kind" | "check"> & { optional?: boolean },
  context: FormContext,
): Dialog<string> {
  const say = wording(context);
  const check = (text: string): string | undefined => {
    if (text.length > MAX_PHRASE_LENGTH) return say("text.long", { most: MAX_PHRASE_LENGTH });
    return optional || hasWords(oneLine(text)) ? undefined : say("text.empty");
  };
  return oneLine(yield* askText({ ...prompt, check }));
}

/** The author's words, short enough to leave room for the picker under them. */
export function brief(words: string): string {
  return firstLetters(oneLine(words).replace(/\.$/, ""), MAX_QUOTED_LENGTH);
}
