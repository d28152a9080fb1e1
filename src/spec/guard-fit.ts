import { argumentsOf, type Field, resultFieldsOf } from "./fields.ts";
import {
  type Condition,
  type Guard,
  isResultRef,
  NUMBER_OPS,
  type Op,
  type ResultRef,
  resultRefs,
  type Scalar,
  sameArgs,
  subjectRef,
} from "./guard.ts";
import type { Tool } from "./tool.ts";

const CONSTANT_TYPES: Record<string, Field["type"]> = { string: "text", number: "number", boolean: "boolean" };

/**
 * Whether a guard can mean anything for its tools: each argument and result field exists, and each value is one that
 * it can hold. One that does not fit would be called enforced, and then never match or never be able to tell.
 */
export function guardFits(guard: Guard, catalogue: Tool[]): boolean {
  const toolsNamed = (names: string[]): Tool[] => catalogue.filter((tool) => names.includes(tool.name));
  const find = (fields: Field[], path: string): Field | undefined => fields.find((field) => field.path === path);
  const argument = (path: string): (Field | undefined)[] =>
    toolsNamed(guard.tools).map((tool) => find(argumentsOf(tool), path));
  const resultField = (ref: ResultRef): (Field | undefined)[] =>
    toolsNamed(ref.result).map((tool) => find(resultFieldsOf(tool), ref.field ?? ""));

  const conditionFits = (condition: Condition): boolean => {
    const ref = subjectRef(condition);
    const found = ref ? resultField(ref) : argument(condition.arg ?? "");
    const subjects = found.filter((field) => !!field);
    if (subjects.length === 0 || (subjects.length < found.length && !condition.ifGiven)) return false;
    const { op, value } = condition;
    if (isResultRef(value)) return resultField(value).every((field) => field && comparable(subjects, op, field.type));
    return [value].flat().every((each) => comparable(subjects, op, typeOf(each)) && canHold(subjects, op, each));
  };

  const narrowings = [guard.before, guard.tally, ...resultRefs(guard)].flatMap((part) => sameArgs(part?.same));
  const sum = guard.tally?.sum;
  return (
    (guard.where ?? []).every(conditionFits) &&
    narrowings.every((path) => argument(path).every(Boolean)) &&
    (sum === undefined || argument(sum).every((field) => field?.type === "number"))
  );
}

function comparable(subjects: Field[], op: Op, type: Field["type"]): boolean {
  if ((NUMBER_OPS as readonly Op[]).includes(op) && type !== "number") return false;
  return subjects.every((field) => field.type === type || field.type === "other");
}

function canHold(subjects: Field[], op: Op, value: Scalar): boolean {
  const spelt = (each: Scalar): string => String(each).toLowerCase();
  const isExact = op === "=" || op === "!=" || op === "in";
  return !isExact || subjects.some((field) => field.values?.map(spelt).includes(spelt(value)) ?? true);
}

function typeOf(value: Scalar): Field["type"] {
  return CONSTANT_TYPES[typeof value] ?? "other";
}
