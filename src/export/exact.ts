import {
  type Condition,
  type Constant,
  type Guard,
  isResultRef,
  type ResultRef,
  type Same,
  sameArgs,
  subjectRef,
  type Tally,
} from "../spec/guard.ts";
import { oneLine } from "../text/printable.ts";

type Spell = (tool: string) => string;

/** Text that stays inside its code span. */
export function code(text: string): string {
  return `\`${oneLine(text).replaceAll("`", "\\u0060")}\``;
}

/** JSON in which a character that cannot be seen is spelt out, so that tidying the line changes no value. */
export function literal(value: unknown): string {
  const spelt = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(value).replace(/[^\S ]| (?= )|[\u007f-\u009f\u202a-\u202e\u2066-\u2069]/g, spelt);
}

function comparison(subject: string, { op, not }: Pick<Condition, "op" | "not">, value: string): string {
  return not ? `not (${subject} ${op} ${value})` : `${subject} ${op} ${value}`;
}

/** When a guard matches, with the names and units that its tools use. Empty for one that always does. */
export function exactTest({ where = [], before, tally }: Guard, spell: Spell): string {
  return [
    ...where.map((condition) => exactCondition(condition, spell)),
    ...(before ? [`no successful ${before.any.map(spell).join(" or ")}${about(before.same)} in this case`] : []),
    ...(tally ? [exactTally(tally, where.length > 0)] : []),
  ].join(" and ");
}

function exactCondition(condition: Condition, spell: Spell): string {
  const operand = (it: Constant | ResultRef): string =>
    isResultRef(it)
      ? `result(${it.result.map(spell).join(" or ")}${about(it.same)})${it.field ? `.${it.field}` : ""}`
      : literal(it);
  const ref = subjectRef(condition);
  const subject = ref ? operand(ref) : (condition.arg ?? "");
  const test = comparison(subject, condition, operand(condition.value));
  return condition.ifGiven ? `${subject} is given and ${test}` : test;
}

function exactTally({ sum, over, atLeast, same, within }: Tally, isNarrowed: boolean): string {
  const calls = `${isNarrowed ? "such " : ""}calls${about(same)} ${within === "ever" ? within : `this ${within}`}`;
  const measure = sum ? `sum(${sum} of ${calls}` : `count(${calls}`;
  return `${measure}, this one included) ${over === undefined ? `>= ${atLeast}` : `> ${over}`}`;
}

function about(same: Same | undefined): string {
  return same ? ` with the same ${sameArgs(same).join(", ")}` : "";
}
