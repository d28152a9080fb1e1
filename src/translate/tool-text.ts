import { argumentsOf, type Field, resultFieldsOf } from "../spec/fields.ts";
import { type Tool, toolSummary } from "../spec/tool.ts";
import { oneLine } from "../text/printable.ts";

const MAX_DESCRIPTION = 200;

/** Enough to choose a tool by, and to tell it from a look-alike. */
export function toolLine(tool: Tool): string {
  return `${tool.name}${tool.effect === "read" ? " (read)" : ""}: ${clipped(tool.description, MAX_DESCRIPTION)}`;
}

/** Enough to tell whether a tool has anything to do with a job. */
export function toolGist(tool: Tool): string {
  return `${tool.name}: ${clipped(toolSummary(tool), 48)}`;
}

/** Enough to write a guard on a tool or on its result. */
export function toolSheet(tool: Tool): string {
  const takes = argumentsOf(tool).map((field) => `  ${fieldLine(field, field.required ? "" : "optional ")}`);
  const returns = resultFieldsOf(tool).map((field) => `  returns ${fieldLine(field, "")}`);
  return [toolLine(tool), ...takes, ...returns].join("\n");
}

function fieldLine(field: Field, qualifier: string): string {
  const type = field.values?.join("|") ?? field.type;
  const fallback = field.default === undefined ? "" : `, default ${JSON.stringify(field.default)}`;
  const shape = `(${qualifier}${field.list ? "list of " : ""}${type}${fallback})`;
  return oneLine(`${field.path} ${shape} ${clipped(field.description ?? "", MAX_DESCRIPTION)}`);
}

function clipped(text: string, length: number): string {
  const line = oneLine(text);
  return line.length <= length ? line : `${line.slice(0, length).replace(/ \S*$/, "")}…`;
}
