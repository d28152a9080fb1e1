import { argumentsOf, type Field, resultFieldsOf } from "../spec/fields.ts";
import type { Condition, Guard } from "../spec/guard.ts";
import { oneLine } from "../text/printable.ts";
import { fieldInWords } from "./tool-words.ts";
import { perVoice, type Voice } from "./voice.ts";

/** Shorter names, such as "to", are seldom nouns. */
const MIN_NOUN_LENGTH = 4;

/** The tools whose schemas describe a condition's subject, and its path in them. */
type Subject = Pick<Partial<Condition>, "arg" | "result" | "field">;

/** An argument's, a result field's or a fact's name. Only one that reads like another keeps its own spelling. */
export function fieldName(path: string, among: Field[] = []): string {
  return `‘${spelling(path, among)}’`;
}

/** A condition's subject as a noun, in the languages where a field's name can pass for one. */
export function subjectNoun(voice: Voice, guard: Guard, subject: Subject, frame: "the" | "bare" = "the"): string {
  const path = subject.arg ?? subject.field ?? "";
  const name = spelling(path, fieldsAround(voice, guard, subject));
  const field = fieldAt(voice, guard, subject);
  const isNoun = name.length >= MIN_NOUN_LENGTH && field?.type !== "boolean" && !field?.list;
  return isNoun ? voice.say(`noun.${frame}`, { name }) : `‘${name}’`;
}

/** What the tools' schemas say of a condition's subject. */
export function fieldAt(voice: Voice, guard: Guard, subject: Subject): Field | undefined {
  return fieldsAround(voice, guard, subject).find(({ path }) => path === (subject.arg ?? subject.field ?? ""));
}

function spelling(path: string, among: Field[]): string {
  const words = fieldInWords(path);
  const letters = (text: string): string => text.toLowerCase().replace(/[\s._/:-]/g, "");
  const rivals = among.filter((other) => other.path !== path && letters(other.path) === letters(path));
  return rivals.some((other) => fieldInWords(other.path) === words) ? oneLine(path) : words;
}

function fieldsAround(voice: Voice, guard: Guard, { result }: Subject): Field[] {
  return (result ?? guard.tools).flatMap((name) => {
    const [tool, known] = [voice.tool(name), fieldsByTool(voice)];
    if (!tool) return [];
    const fields = known.get(name) ?? { takes: argumentsOf(tool), gives: resultFieldsOf(tool) };
    known.set(name, fields);
    return result ? fields.gives : fields.takes;
  });
}

const fieldsByTool = perVoice(() => new Map<string, { takes: Field[]; gives: Field[] }>());
