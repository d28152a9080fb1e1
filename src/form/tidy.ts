import { type Voice, voiceOf } from "../readback/voice.ts";
import { assembleSpec } from "../spec/assemble.ts";
import { emptyJob } from "../spec/spec.ts";
import { oneLine } from "../text/printable.ts";
import type { Language } from "../wording/languages.ts";
import type { FormContext } from "./context.ts";

/** Not the start of "-5", "1.500" or "9:30". */
const BULLET_OR_NUMBER = /^(?:[-*•–—·](?!\d)|\(?\d{1,3}\s?[.):-](?!\d)|\(?[a-z]\))\s*(?=\S)/u;

const voices = new Map<Language, Voice>();

/** A typed line as the read-back will put it after "I": "2. I find the order." is "find the order". */
export function asAction(line: string, { language }: FormContext): string {
  return voiceIn(language).action(unlisted(line)) || oneLine(line);
}

/** A typed line as a noun phrase, fit for the middle of a sentence. */
export function asPhrase(line: string, context: FormContext): string {
  return midSentence(voiceIn(context.language).phrase(unlisted(line)) || oneLine(line), context);
}

/** A typed line, fit to follow "if" or "when". */
export function asClause(line: string, context: FormContext): string {
  const bare = unlisted(line);
  const clause = voiceIn(context.language).clause(bare) || oneLine(line);
  // A capital that came after an "if" was meant.
  return bare.startsWith(clause) ? midSentence(clause, context) : clause;
}

/** A typed line, fit to follow "I must never". */
export function asForbidden(line: string, context: FormContext): string {
  const never = new RegExp(`^(?:${voiceIn(context.language).say("strayBeforeNever")}) `, "i");
  return asAction(line, context).replace(never, "");
}

/** Whether the line began with "if" or the like, which `asClause` takes off. */
export function opensWithIf(line: string, context: FormContext): boolean {
  return !unlisted(line).toLowerCase().startsWith(asClause(line, context).toLowerCase());
}

/** A line's opening capital goes, unless it starts a name: one of several words, or one seen with it mid-sentence. */
function midSentence(text: string, { answers, catalogue }: FormContext): string {
  const [word] = /^\p{Lu}\p{Ll}+(?![\p{L}\p{N}]| \p{Lu}\p{Ll})/u.exec(text) ?? [];
  if (!word) return text;
  const asName = new RegExp(`[\\p{Ll},] ${word}(?!\\p{L})`, "u");
  const written = [...Object.values(answers), ...catalogue.map((tool) => tool.description)];
  return written.some((other) => asName.test(other)) ? text : word.toLowerCase() + text.slice(word.length);
}

function unlisted(line: string): string {
  return oneLine(line).replace(BULLET_OR_NUMBER, "");
}

function voiceIn(language: Language): Voice {
  const voice = voices.get(language) ?? voiceOf(assembleSpec({ name: language, language }, emptyJob(), []));
  voices.set(language, voice);
  return voice;
}
