import { isRecord } from "../data/json.ts";
import { resultValue, type ToolReply } from "../gate/result-value.ts";
import type { JsonSchema, Tool } from "../spec/tool.ts";
import { withoutEnvelope } from "./json-file.ts";

const FIELD_NAME = /^[\p{L}_$@][\p{L}\p{N}_$ -]{0,59}$/u;
/** A run of digits, digits amid letters, or a letter or two and a number. `address1` is none of these. */
const ID_LIKE = /\d{3}|\d\p{L}+\d|^\p{L}{1,2}\d|[_ -]\d{2}|^\p{L}+_(?=\p{L}*\p{Lu}.*\p{Lu})[\p{L}\d]{8,}$/u;
/** Two records of one shape are often a pair of fields, such as two addresses. More are a list by name. */
const MOST_TWINS = 2;

/** What guards would see of a pasted result: a JSON-RPC response, an MCP tool result, or the value itself. */
export function sampledValue(tool: Tool, pasted: unknown): { value: unknown; isError: boolean } {
  const reply = withoutEnvelope(pasted);
  if (!isRecord(reply)) return { value: reply, isError: false };
  const isBlocks = Array.isArray(reply.content) && reply.content.every((block) => isRecord(block) && "type" in block);
  const ownKeys = ["content", "structuredContent", "isError", "_meta", "resultType"];
  const isReply = (isBlocks || "structuredContent" in reply) && Object.keys(reply).every((it) => ownKeys.includes(it));
  return {
    value: isReply ? resultValue(tool, reply as ToolReply) : reply,
    isError: (isReply && reply.isError === true) || ("jsonrpc" in reply && "error" in reply),
  };
}

/** Field names and types, and never a value. `asked` is what the call was given, which a result may be keyed by. */
export function shapeOf(value: unknown, asked: unknown[] = []): JsonSchema {
  if (value === null || value === undefined) return {};
  if (Array.isArray(value)) {
    return { type: "array", items: value.map((item) => shapeOf(item, asked)).reduce(mergeShapes, {}) };
  }
  if (!isRecord(value)) return { type: typeof value };
  const all = Object.entries(value).map(([key, child]) => ({ key, child, shape: shapeOf(child, asked) }));
  const named = all.filter(({ key, child }) => {
    const isEchoed = asked.includes(key) || (isRecord(child) && Object.values(child).includes(key));
    return FIELD_NAME.test(key) && !ID_LIKE.test(key) && !isEchoed;
  });
  if (named.length * 2 <= all.length || isKeyedByName(all)) return { type: "object" };
  return { type: "object", properties: Object.fromEntries(named.map(({ key, shape }) => [key, shape])) };
}

function isKeyedByName(fields: { key: string; shape: JsonSchema }[]): boolean {
  const kinds = new Set(fields.map(({ shape }) => `${shape.type} ${Object.keys(Object(shape.properties)).sort()}`));
  if (kinds.size > 1) return false;
  const areRecords = fields.every(({ shape }) => shape.properties);
  const areProper = fields.every(({ key }) => key.includes(" ") || (areRecords && /^\p{Lu}/u.test(key)));
  return areProper || (areRecords && fields.length > MOST_TWINS);
}

/** Fills the gaps in `known` from `seen`. What is known of a field is kept, unless the two disagree on its type. */
export function mergeShapes(known: JsonSchema, seen: JsonSchema): JsonSchema {
  if (Object.keys(known).length === 0) return seen;
  if (!seen.type || !known.type) return known;
  const types = [known.type].flat().map((type) => (type === "integer" ? "number" : type));
  if (!types.includes(seen.type)) return { ...known, type: [...new Set([known.type, seen.type].flat())] };
  if (seen.items) return { ...known, items: mergeShapes(Object(known.items), Object(seen.items)) };
  if (!seen.properties) return known;
  const properties = new Map<string, JsonSchema>(Object.entries(Object(known.properties)));
  for (const [key, shape] of Object.entries<JsonSchema>(Object(seen.properties))) {
    properties.set(key, mergeShapes(Object(properties.get(key)), shape));
  }
  return { ...known, properties: Object.fromEntries(properties) };
}
