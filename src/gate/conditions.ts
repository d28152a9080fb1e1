import { type Condition, isListOp, isResultRef, type Op, type ResultRef, subjectRef } from "../spec/guard.ts";
import { anyResult } from "./lookups.ts";
import type { Scene } from "./same.ts";
import { type TextOp, textMeets } from "./text.ts";
import { all, any, type Doubt, type Source, type Truth } from "./truth.ts";
import { isExact, isNumber } from "./values.ts";

const ORDER: Partial<Record<Op, (subject: number, value: number) => boolean>> = {
  ">": (subject, value) => subject > value,
  ">=": (subject, value) => subject >= value,
  "<": (subject, value) => subject < value,
  "<=": (subject, value) => subject <= value,
};

export function whereHolds(scene: Scene, where: Condition[] = []): Truth {
  return all(where, (condition) => conditionHolds(scene, condition));
}

function conditionHolds(scene: Scene, condition: Condition): Truth {
  const { arg, value, ifGiven } = condition;
  const against = (subjects: unknown[]): Truth => {
    if (subjects.length === 0) return false;
    const test = (values: unknown[]): Truth => any(subjects, (subject) => elementHolds(condition, subject, values));
    return isResultRef(value) ? anyResult(scene, value, test) : test(Array.isArray(value) ? value : [value]);
  };
  if (arg !== undefined) {
    const subjects = scene.arguments.read(scene.args, arg);
    return against(ifGiven ? subjects.filter((subject) => subject !== undefined) : subjects);
  }
  const truth = anyResult(scene, subjectRef(condition) as ResultRef, against);
  if (typeof truth === "boolean" || !isResultRef(value)) return truth;
  // Whatever is in doubt about the subject, the other side may still need its lookup.
  return any([truth, anyResult(scene, value, () => false)], (part) => part);
}

function elementHolds(condition: Condition, subject: unknown, values: unknown[]): Truth {
  if (subject === undefined) return doubt("absent", subjectOf(condition));
  if (isListOp(condition.op)) return compare(condition, subject, values);
  if (values.length === 0) return doubt("absent", comparedWith(condition));
  return any(values, (value) => compare(condition, subject, [value]));
}

/** Whether the subject stands in the condition's relation to any of the values, `not` applied. */
function compare(condition: Condition, subject: unknown, values: unknown[]): Truth {
  const { op } = condition;
  const negated = (op === "!=") !== Boolean(condition.not);
  const order = ORDER[op];
  const isEquality = op === "=" || op === "!=" || op === "in";
  const fits = order ? isNumber(subject) : typeof subject === "string" || (isEquality && isExact(subject));
  if (!fits) return doubt("wrongType", subjectOf(condition));

  const fromResult = isResultRef(condition.value);
  // Every text starts with a blank, so a blank field would open every folder.
  const isBlank = (value: unknown): boolean => fromResult && !isEquality && String(value).trim() === "";
  const usable = values.filter((value) => typeof value === typeof subject && !Number.isNaN(value) && !isBlank(value));
  const holds =
    typeof subject === "string"
      ? textMeets(subject, isEquality ? "=" : (op as TextOp), usable as string[], { negated, fromResult })
      : negated !== usable.some((value) => (order ? order(subject as number, value as number) : subject === value));
  if (holds === undefined) return doubt("ambiguous", subjectOf(condition));
  if (usable.length === values.length || holds !== negated) return holds;
  const absent = values.some((value) => value === undefined || isBlank(value));
  return doubt(absent ? "absent" : "wrongType", comparedWith(condition));
}

function doubt(kind: "absent" | "wrongType" | "ambiguous", source: Source): Doubt[] {
  return [{ kind, source }];
}

function subjectOf({ arg, result = [], field }: Condition): Source {
  return arg === undefined ? { result, field } : { arg };
}

/** A constant is as the author approved it, so a mismatch with one is put down to the subject. */
function comparedWith(condition: Condition): Source {
  const { value } = condition;
  return isResultRef(value) ? { result: value.result, field: value.field } : subjectOf(condition);
}
