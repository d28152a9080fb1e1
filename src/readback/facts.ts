import type { Fact, FactCondition } from "../spec/spec.ts";
import { comparison } from "./conditions.ts";
import { fieldName } from "./fields.ts";
import { constantsInWords } from "./figures.ts";
import { listed, perVoice, type Voice } from "./voice.ts";

/** What a step finds out: a sentence for what it judges true or false, and one for what it notes. */
export function findingsInWords(voice: Voice, facts: Fact[]): string[] {
  const { say } = voice;
  const judged = facts
    .flatMap((fact) => statementOf(voice, fact) ?? [])
    .map((clause) => say("fact.whether", { clause }));
  const noted = facts.filter((fact) => !statementOf(voice, fact)).map((fact) => factInWords(voice, fact));
  return [
    ...(judged.length > 0 ? [say("step.judges", { facts: listed(say, judged, "and") })] : []),
    ...(noted.length > 0 ? [say("step.finds", { facts: listed(say, noted, "and") })] : []),
  ];
}

export function factConditionInWords(voice: Voice, { fact: key, op, not = false, value }: FactCondition): string {
  const fact = factsByKey(voice).get(key) ?? { key, type: "boolean" };
  const clause = statementOf(voice, fact);
  if (clause && typeof value === "boolean" && (op === "=" || op === "!=")) {
    return (value === (op === "=")) !== not ? clause : voice.say("fact.untrue", { clause });
  }
  return `${fieldName(key)} ${comparison(voice, op, not, constantsInWords(voice, value, undefined, fact.values))}`;
}

const factsByKey = perVoice(
  ({ spec }) => new Map(spec.steps.flatMap(({ finds = [] }) => finds.map((fact) => [fact.key, fact]))),
);

/** The form makes the statement itself the key. */
function statementOf(voice: Voice, { key, type, text }: Fact): string | undefined {
  const statement = text ?? (key.includes(" ") ? key : undefined);
  return type === "boolean" && statement ? voice.clause(statement) : undefined;
}

function factInWords(voice: Voice, { key, type, values = [] }: Fact): string {
  const choices = listed(voice.say, constantsInWords(voice, values, undefined, values), "or");
  return `${fieldName(key)} (${type === "enum" && choices ? choices : voice.say(`fact.${type}`)})`;
}
