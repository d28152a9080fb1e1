import { fieldInWords } from "../readback/tool-words.ts";
import { argumentsOf, resultFieldsOf } from "../spec/fields.ts";
import type { JsonSchema, Tool } from "../spec/tool.ts";
import { fold } from "../text/fold.ts";

/** What programmers call the parts of any result, whatever language they speak. */
const CONVENTIONAL = "id key name type status state data result item value count total content text error";

/** A key of a sample that no tool has a word for, and so could be a name. */
export interface StrangeKey {
  key: string;
  /** It stands among values of one kind, as in a list by name, and not in something that is plainly a record. */
  isDoubtful: boolean;
}

export function strangeKeys(shape: JsonSchema, tool: Tool, catalogue: Tool[]): StrangeKey[] {
  const fields = catalogue.flatMap((each) => [...argumentsOf(each), ...resultFieldsOf(each)]).map(({ path }) => path);
  const known = new Set([CONVENTIONAL, tool.name, tool.description, ...new Set(fields)].flatMap(stems));
  const identifiers = new Set(["id", ...argumentsOf(tool).map(({ path }) => path)]);
  const doubts = new Map<string, boolean>();

  function visit(node: JsonSchema): void {
    const children = propertiesOf(node);
    const isRecord = children.some(([key]) => identifiers.has(key));
    const kinds = children.map(([, child]) => child.type).filter((type) => type !== undefined);
    const isUniform = new Set(kinds.map(String)).size <= 1;
    const layouts = new Map<string, number>();
    for (const [, child] of children) layouts.set(layoutOf(child), (layouts.get(layoutOf(child)) ?? 0) + 1);
    for (const [key, child] of children) {
      const hasTwin = layoutOf(child) !== "" && layouts.get(layoutOf(child)) !== 1;
      const isStrange = !stems(key).every((stem) => known.has(stem));
      if (isStrange) doubts.set(key, doubts.get(key) || hasTwin || (isUniform && !isRecord));
      visit(child);
    }
    if (node.items) visit(node.items as JsonSchema);
  }
  visit(shape);
  return [...doubts].map(([key, isDoubtful]) => ({ key, isDoubtful }));
}

/** The shape without these keys at any depth, or anything under them. */
export function withoutKeys(shape: JsonSchema, keys: Set<string>): JsonSchema {
  if (shape.items) return { ...shape, items: withoutKeys(shape.items as JsonSchema, keys) };
  const { properties: _, ...bare } = shape;
  const kept = propertiesOf(shape).flatMap(([key, child]) => (keys.has(key) ? [] : [[key, withoutKeys(child, keys)]]));
  return kept.length > 0 ? { ...bare, properties: Object.fromEntries(kept) } : bare;
}

function propertiesOf(shape: JsonSchema): [string, JsonSchema][] {
  return Object.entries(Object(shape.properties));
}

function layoutOf(shape: JsonSchema): string {
  return Object.keys(Object(shape.properties)).sort().join();
}

function stems(text: string): string[] {
  return (fold(fieldInWords(text)).match(/\p{L}+/gu) ?? []).map((word) => word.replace(/s$/, ""));
}
