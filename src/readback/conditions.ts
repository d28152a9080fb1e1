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
import { actsInWords, needServedBy } from "./acts.ts";
import { fieldAt, subjectNoun } from "./fields.ts";
import { constantsInWords, figure, unitOf } from "./figures.ts";
import { listed, type Voice } from "./voice.ts";

const OP_NAMES = {
  "=": "equal",
  "!=": "equal",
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
  if (before) clauses.push(say("before", precedentInWords(voice, guard, before)));
  if (tally) clauses.push(tallyInWords(voice, guard, tally));
  const isLong = clauses.length > 2 || where.some((condition) => condition.ifGiven || condition.result);
  return clauses.join(`${isLong ? "," : ""} ${say("and")} `);
}

/** When a guard matches, as a phrase to follow "I never do it". The two commonest bans are said as people say them. */
export function banInWords(voice: Voice, guard: Guard): string {
  const { where = [], before, tally } = guard;
  if (where.length === 0 && before && !tally) return voice.say("ban.before", precedentInWords(voice, guard, before));
  const times = tally && timesAllowed(tally);
  if (where.length > 0 || before || !tally || !times)
    return voice.say("ban.when", { when: guardInWords(voice, guard) });
  return voice.say("ban.again", { ...scopeInWords(voice, guard, tally), times, ever: String(tally.within === "ever") });
}

export function comparison({ say }: Voice, op: Op, not: boolean | undefined, values: string[]): string {
  return say(`op.${OP_NAMES[op]}`, { not: String(!!not !== (op === "!=")), value: listed(say, values, "or") });
}

function conditionInWords(voice: Voice, guard: Guard, condition: Condition): string {
  const ref = subjectRef(condition);
  const field = fieldAt(voice, guard, condition);
  const name = ref ? resultInWords(voice, guard, ref) : subjectNoun(voice, guard, condition);
  // A bare "status" would be taken for the one that the record has, not the one that the call gives it.
  const plain = !ref && field?.values && !condition.ifGiven ? voice.say("entered", { name }) : name;
  const subject = field?.list ? voice.say("anyEntry", { name }) : plain;
  const test = testInWords(voice, guard, condition);
  return condition.ifGiven ? voice.say("ifGiven", { subject, test }) : `${subject} ${test}`;
}

function testInWords(voice: Voice, guard: Guard, condition: Condition): string {
  const { op, not, value, scale } = condition;
  if (isResultRef(value)) return comparison(voice, op, not, [resultInWords(voice, guard, value)]);
  const field = fieldAt(voice, guard, condition);
  const unit = typeof value === "number" ? unitOf(voice, guard, value, scale, field) : { scale: scale ?? 1 };
  const choices = op === "=" || op === "!=" || op === "in" ? field?.values : undefined;
  return comparison(voice, op, not, constantsInWords(voice, value, unit, choices));
}

function resultInWords(voice: Voice, guard: Guard, ref: ResultRef): string {
  const { say } = voice;
  const needs = ref.result.flatMap((tool) => needServedBy(voice, tool) ?? []);
  const isNeed = needs.length === ref.result.length;
  const parts = {
    source: isNeed ? listed(say, needs, "or") : actsInWords(voice, ref.result, "or"),
    need: String(isNeed),
    same: sameInWords(voice, guard, ref.same),
  };
  if (ref.field === undefined) return say("wholeResult", parts);
  return say("resultField", { ...parts, field: subjectNoun(voice, guard, ref) });
}

function precedentInWords(voice: Voice, guard: Guard, before: NonNullable<Guard["before"]>): Record<string, string> {
  return { acts: actsInWords(voice, before.any, "or"), same: sameInWords(voice, guard, before.same) };
}

function sameInWords(voice: Voice, guard: Guard, same: Same | undefined): string {
  const names = sameArgs(same).map((arg) => subjectNoun(voice, guard, { arg }, "bare"));
  return names.length > 0 ? ` ${voice.say("same", { names: listed(voice.say, names, "and") })}` : "";
}

function tallyInWords(voice: Voice, guard: Guard, tally: Tally): string {
  const { say } = voice;
  const scope = scopeInWords(voice, guard, tally);
  if (tally.sum !== undefined) {
    return say("tallySum", { ...scope, field: subjectNoun(voice, guard, { arg: tally.sum }, "bare") });
  }
  const times = timesAllowed(tally);
  if (!times) return say("tallyCount", scope);
  return say("tallyRepeats", { ...scope, times, narrowed: String(!!guard.where?.length) });
}

function scopeInWords(voice: Voice, guard: Guard, tally: Tally): Record<string, string> {
  const { sum, over, atLeast = 0, scale } = tally;
  const limit = over ?? atLeast;
  return {
    within: voice.say(`within.${tally.within}`),
    same: sameInWords(voice, guard, tally.same),
    together: guard.tools.length > 1 ? ` ${voice.say("together")}` : "",
    limit: figure(voice, limit, unitOf(voice, guard, limit, scale, fieldAt(voice, guard, { arg: sum }))),
    strict: String(over !== undefined),
  };
}

/** For a tally that is a plain number of times. */
function timesAllowed({ sum, over, scale }: Tally): "once" | "twice" | "more" | undefined {
  if (sum !== undefined || over === undefined || !Number.isInteger(over) || over < 1 || scale) return;
  return over === 1 ? "once" : over === 2 ? "twice" : "more";
}
