import type { Scalar } from "./guard.ts";
import type { JsonSchema, Tool } from "./tool.ts";

/** An argument or a result field that a guard can name. */
export interface Field {
  /** Dotted. A path through a list stands for that field of each element. */
  path: string;
  /** Of the value or, for a list, of its elements. */
  type: "text" | "number" | "boolean" | "other";
  list: boolean;
  required: boolean;
  description?: string;
  values?: Scalar[];
  default?: unknown;
}

/** Also what ends a schema that refers to itself. */
const MAX_DEPTH = 4;
const TYPES = new Map<unknown, Field["type"]>([
  ["string", "text"],
  ["number", "number"],
  ["integer", "number"],
  ["boolean", "boolean"],
]);

export function argumentsOf(tool: Tool): Field[] {
  return fieldsOf(tool.inputSchema).filter((field) => field.path !== "");
}

/** A result that is one plain value is a single field with an empty path. */
export function resultFieldsOf(tool: Tool): Field[] {
  return tool.outputSchema ? fieldsOf(tool.outputSchema) : [];
}

/** The numbers that a field can hold. */
export interface Range {
  whole: boolean;
  admits: (value: number) => boolean;
}

/** Undefined unless the schema has a number at `path`. */
export function rangeOf(root: JsonSchema, path: string): Range | undefined {
  const element = (node: unknown): JsonSchema => {
    const outer = resolve(node, root);
    return typeOf(outer) === "array" ? resolve(outer.items, root) : outer;
  };
  const keys = path === "" ? [] : path.split(".");
  const schema = keys.reduce((parent, key) => element(asSchema(parent.properties)[key]), element(root));
  if (TYPES.get(typeOf(schema)) !== "number") return;
  const bound = (name: string): number => (typeof schema[name] === "number" ? schema[name] : Number.NaN);
  const isOutside = (value: number): boolean =>
    value < bound("minimum") ||
    value <= bound("exclusiveMinimum") ||
    value > bound("maximum") ||
    value >= bound("exclusiveMaximum");
  return { whole: typeOf(schema) === "integer" || schema.multipleOf === 1, admits: (value) => !isOutside(value) };
}

function fieldsOf(root: JsonSchema): Field[] {
  const visit = (node: unknown, path: string[], required: boolean, inList: boolean): Field[] => {
    const outer = resolve(node, root);
    const isList = typeOf(outer) === "array";
    const schema = isList ? resolve(outer.items, root) : outer;
    const list = inList || isList;
    const properties = Object.entries(asSchema(schema.properties));
    if (properties.length > 0 && path.length < MAX_DEPTH) {
      const needed = Array.isArray(schema.required) ? schema.required : [];
      return properties.flatMap(([key, child]) => visit(child, [...path, key], required && needed.includes(key), list));
    }
    const values = Array.isArray(schema.enum) ? (schema.enum.filter((it) => it !== null) as Scalar[]) : undefined;
    const type = TYPES.get(typeOf(schema) ?? typeof values?.[0]) ?? "other";
    if (path.length === 0 && type === "other") return [];
    const description = typeof outer.description === "string" ? outer.description : undefined;
    return [{ path: path.join("."), type, list, required, description, values, default: outer.default }];
  };
  return visit(root, [], true, false);
}

/** Follows a local `$ref`, and sees through the `anyOf: [X, null]` that generators write for an optional X. */
export function resolve(node: unknown, root: JsonSchema): JsonSchema {
  const schema = asSchema(node);
  const branches = [schema.anyOf ?? schema.oneOf ?? []].flat().map(asSchema);
  const real = branches.filter((branch) => branch.type !== "null");
  const merged = real.length === 1 ? { ...real[0], ...schema } : schema;
  if (typeof merged.$ref !== "string") return merged;
  const keys = merged.$ref.split("/").slice(1);
  return { ...keys.reduce((parent, key) => asSchema(parent[key]), root), ...merged };
}

export function typeOf(schema: JsonSchema): unknown {
  const types = [schema.type].flat().filter((type) => type !== "null");
  return types.length === 1 ? types[0] : undefined;
}

function asSchema(node: unknown): JsonSchema {
  return typeof node === "object" && node !== null ? (node as JsonSchema) : {};
}
