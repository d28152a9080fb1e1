import { askText, type Dialog, pick, pickMany } from "../dialog/dialog.ts";
import type { Option } from "../dialog/prompt.ts";
import { isTimezone } from "../spec/schedule.ts";
import { hasWords } from "../text/letters.ts";
import { oneLine } from "../text/printable.ts";
import { type MessageKey, type Say, speaker } from "../wording/wording.ts";
import type { Request, Target } from "./target.ts";

/** The value of a `many` need when nothing is ticked. */
export const NONE = "none";
const MAX_VALUE_LENGTH = 500;

const SHAPES = {
  words: hasWords,
  code: (text) => /^[\w.:/@-]+$/.test(text),
  slug: (text) => /^[a-z0-9]([a-z0-9-]{0,38}[a-z0-9])?$/.test(text),
  count: (text) => /^[1-9]\d{0,8}$/.test(text),
  // No sign-in and no query, which is where a key would be.
  address: (text) => /^https:\/\/[\w.-]+(:\d+)?(\/[\w.~%/-]*)?$/.test(text),
  locale: (text) => /^[a-z]{2}-[A-Z]{2}$/.test(text),
  variable: (text) => /^[A-Z][A-Z0-9_]*$/.test(text),
  timezone: isTimezone,
} satisfies Record<string, (text: string) => boolean>;

type NameIn<Key> = Key extends `need.${infer Name}.help` ? Name : never;
type NeedName = NameIn<MessageKey<"exporting">>;

export type Values = Partial<Record<string, string>>;

/** Something that a platform needs and the interview did not ask. */
export interface Need {
  name: NeedName;
  /** What `--set` calls it, where one question is asked about several things. */
  key?: string;
  about?: string;
  shape?: keyof typeof SHAPES;
  example?: string;
  options?: Option[];
  /** Takes up to this many of the options, joined by commas. */
  many?: number;
  /** Taken from `--set`, and never asked or missed. */
  optional?: boolean;
}

export interface Settled {
  /** The values that are needed and sound. */
  values: Values;
  missing: Need[];
  /** Every need, met or not. */
  needs: Need[];
}

export function keyOf(need: Need): string {
  return need.key ?? need.name;
}

export function questionOf(need: Need, say: Say<"exporting">): string {
  return say(`need.${need.name}`, { about: need.about ?? "" });
}

/** Says how to mend a value, if it is not one that the need can take. */
export function faultIn(need: Need, text: string, say: Say<"exporting">): string | undefined {
  if (text.length > MAX_VALUE_LENGTH) return say("shape.long", { most: MAX_VALUE_LENGTH });
  const { options, many, shape = "words" } = need;
  if (!options) return SHAPES[shape](text) ? undefined : say(`shape.${shape}`);
  const known = options.map(({ value }) => value);
  if (many && text.split(",").length > many) return say("shape.many", { most: many });
  const fits = many ? text === NONE || text.split(",").every((it) => known.includes(it)) : known.includes(text);
  return fits ? undefined : say("shape.option", { options: [...known, ...(many ? [NONE] : [])].join(", ") });
}

/** Takes each value that is sound and, if `asking`, asks for the rest. */
export function* settle(target: Target, request: Request, asking?: { mayBeBlank: boolean }): Dialog<Settled> {
  const say = speaker(request.spec.language, "exporting");
  const settled: Settled = { values: {}, missing: [], needs: [] };
  for (;;) {
    const seen = settled.needs.map(keyOf);
    const need = target.needs({ ...request, values: settled.values }).find((it) => !seen.includes(keyOf(it)));
    if (!need) return settled;
    settled.needs.push(need);
    let value = request.values[keyOf(need)];
    // A remembered value may no longer fit, such as a step that has since gone.
    if (value && faultIn(need, value, say)) value = undefined;
    if (!value && asking && !need.optional) value = yield* ask(need, say, asking.mayBeBlank);
    if (value) settled.values[keyOf(need)] = value;
    else if (!need.optional) settled.missing.push(need);
  }
}

function* ask(need: Need, say: Say<"exporting">, mayBeBlank: boolean): Dialog<string> {
  const { options, example } = need;
  const prompt = { title: questionOf(need, say), help: say(`need.${need.name}.help`) };
  if (options && need.many) {
    const joined = (values: string[]): string => values.join(",") || NONE;
    const check = (values: string[]): string | undefined => faultIn(need, joined(values), say);
    return joined(yield* pickMany({ ...prompt, options, check, none: say("pick.nowhere") }));
  }
  if (options) return yield* pick({ ...prompt, options });
  const check = (text: string): string | undefined =>
    mayBeBlank && oneLine(text) === "" ? undefined : faultIn(need, oneLine(text), say);
  const help = mayBeBlank ? `${prompt.help} ${say("mayBeBlank")}` : prompt.help;
  return oneLine(yield* askText({ ...prompt, help, example, check }));
}
