import { argumentsOf, type Field, resultFieldsOf } from "../spec/fields.ts";
import type { Guard } from "../spec/guard.ts";
import type { Tool } from "../spec/tool.ts";
import { isInHundredths } from "./amount.ts";
import { firstThose } from "./tools.ts";

const resultFields = new WeakMap<Tool, Field[]>();

/** Whether a tool is a lookup whose result is known to have a field that fits. */
export function isRecord(guard: Guard, fits: (field: Field) => boolean): (tool: Tool) => boolean {
  return (tool) => !guard.tools.includes(tool.name) && readableFields(tool).some(fits);
}

export function readableFields(tool: Tool): Field[] {
  const fields = resultFields.get(tool) ?? resultFieldsOf(tool).filter((field) => field.type !== "other");
  resultFields.set(tool, fields);
  return fields;
}

/** The gate compares two figures as they stand, so they must be in one unit. */
export function isComparable(arg: Field, field: Field): boolean {
  return arg.type === field.type && (arg.type !== "number" || isInHundredths(arg) === isInHundredths(field));
}

export function commonArguments(tools: Tool[]): Field[] {
  const [first = [], ...rest] = tools.map(argumentsOf);
  const isIn = (field: Field, fields: Field[]): boolean =>
    fields.some((it) => it.path === field.path && it.type === field.type);
  return first.filter((field) => field.type !== "other" && rest.every((fields) => isIn(field, fields)));
}

export function sharedArguments(tools: Tool[], args: Field[]): Field[] {
  const paths = commonArguments(tools).map((field) => field.path);
  return identifying(args).filter((field) => paths.includes(field.path));
}

/** The arguments that could say what a call is about, likeliest first. */
export function identifying(args: Field[]): Field[] {
  return firstThose(
    args.filter((field) => field.type !== "boolean"),
    (field) => field.type === "text" && field.required && !field.values,
  );
}
