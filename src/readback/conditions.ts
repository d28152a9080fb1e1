import { argumentsOf, type Field, resultFieldsOf } from "../spec/fields.ts";
import {
  type Condition,
  type Guard,
  isResultRef,
  type Op,
  type ResultRef,
  type Same,
  sameArgs,
  subjectRef,
  type Tally,
} from "../spec/guard.ts";
import type { FactCondition } from "../spec/spec.ts";
import { oneLine } from "../text/printable.ts";
import { constantsInWords, figure } from "./figures.ts";
import { fieldInWords } from "./tool-words.ts";
import { listed, type Voice } from "./voice.ts";

const OP_NAMES = {
  "=": "equal",
  "!=": "different",
  ">": "over",
  ">=": "atLeast",
  "<": "under",
  "<=": "atMost",
  in: "in",
  contains: "contains",
  startsWith: "startsWith",
  endsWith: "endsWith",
} as const satisfies Record<Op, string>;

/** When a guard matches, as a clause to follow "when". Empty for a guard that always does. */
export function guardInWords(voice: Voice, guard: Guard): string {
  const { say } = voice;
  const { where = [], before, tally } = guard;
  const clauses = where.map((condition, index) => {
    const previous = where[index - 1];
    const sameArgument = !!condition.arg && previous?.arg === condition.arg && !condition.ifGiven && !previous.ifGiven;
    const continues = sameArgument && !fieldAt(voice, guard, condition)?.list;
    return continues ? testInWords(voice, guard, condition) : conditionInWords(voice, guard, condition);
  });
  if (before) {
    clauses.push(say("before", { tools: voice.tools(before.any, "or"), same: sameInWords(voice, guard, before.same) }));
  }
  if (tally) clauses.push(tallyInWords(voice, guard, tally));
  const isLong = clauses.length > 2 || where.some((condition) => condition.ifGiven || condition.result);
  return clauses.join(`${isLong ? "," : ""} ${say("and")} `);
}

export function factConditionInWords(voice: Voice, { fact, op, not, value }: FactCondition): string {
  return `${fieldName(fact)} ${comparison(voice, op, not, constantsInWords(voice, value))}`;
}

/** An argument's, a result field's or a fact's name. Only one that reads like another keeps its own spelling. */
export function fieldName(path: string, among: Field[] = []): string {
  const words = fieldInWords(path);
  const ambiguous = among.some((other) => other.path !== path && fieldInWords(other.path) === words);
  return `‘${ambiguous ? oneLine(path) : words}’`;
}

/** What the tools' schemas say of a condition's subject. */
export function fieldAt(voice: Voice, guard: Guard, { arg, result, field }: Partial<Condition>): Field | undefined {
  const fields = result ? fieldsOf(voice, result, resultFieldsOf) : fieldsOf(voice, guard.tools, argumentsOf);
  return fields.find(({ path }) => path === (arg ?? field ?? ""));
}

function fieldsOf(voice: Voice, names: string[], read: typeof argumentsOf): Field[] {
  return names.flatMap((name) => voice.tool(name) ?? []).flatMap(read);
}

function argumentName(voice: Voice, guard: Guard, path: string): string {
  return fieldName(path, fieldsOf(voice, guard.tools, argumentsOf));
}

function conditionInWords(voice: Voice, guard: Guard, condition: Condition): string {
  const ref = subjectRef(condition);
  const name = ref ? resultInWords(voice, guard, ref) : argumentName(voice, guard, condition.arg ?? "");
  const subject = fieldAt(voice, guard, condition)?.list ? voice.say("anyEntry", { name }) : name;
  const test = testInWords(voice, guard, condition);
  return condition.ifGiven ? voice.say("ifGiven", { subject, test }) : `${subject} ${test}`;
}

function testInWords(voice: Voice, guard: Guard, { op, not, value, scale }: Condition): string {
  const values = isResultRef(value) ? [resultInWords(voice, guard, value)] : constantsInWords(voice, value, scale);
  return comparison(voice, op, not, values);
}

function comparison({ say }: Voice, op: Op, not: boolean | undefined, values: string[]): string {
  return say(`op.${OP_NAMES[op]}`, { not: String(!!not), value: listed(say, values, "or") });
}

function resultInWords(voice: Voice, guard: Guard, { result, same, field }: ResultRef): string {
  const source = { tools: voice.tools(result, "or"), same: sameInWords(voice, guard, same) };
  if (field === undefined) return voice.say("wholeResult", source);
  return voice.say("resultField", { ...source, field: fieldName(field, fieldsOf(voice, result, resultFieldsOf)) });
}

function sameInWords(voice: Voice, guard: Guard, same: Same | undefined): string {
  const names = sameArgs(same).map((path) => argumentName(voice, guard, path));
  return names.length > 0 ? ` ${voice.say("same", { names: listed(voice.say, names, "and") })}` : "";
}

function tallyInWords(voice: Voice, guard: Guard, tally: Tally): string {
  const { say } = voice;
  const { sum, over, atLeast = 0, scale } = tally;
  const scope = {
    within: say(`within.${tally.within}`),
    same: sameInWords(voice, guard, tally.same),
    together: guard.tools.length > 1 ? ` ${say("together")}` : "",
    limit: figure(voice, over ?? atLeast, scale),
    strict: String(over !== undefined),
  };
  if (sum !== undefined) return say("tallySum", { ...scope, field: argumentName(voice, guard, sum) });
  if (over === undefined || !Number.isInteger(over) || over < 1 || scale) return say("tallyCount", scope);
  return say("tallyRepeats", {
    ...scope,
    times: over === 1 ? "once" : over === 2 ? "twice" : "more",
    several: String(guard.tools.length > 1),
    narrowed: String(!!guard.where?.length),
  });
}
