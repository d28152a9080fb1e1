import type { JsonSchema } from "../spec/tool.ts";
import { type WireNames, wireNamesOf } from "../text/wire-names.ts";
import type { TurnRequest } from "./turn.ts";

/** Both providers take this many letters, digits, `_` and `-` as a tool's name. */
const MAX_LENGTH = 64;

export function wireNames({ names, tools }: Pick<TurnRequest, "names" | "tools">): WireNames {
  return wireNamesOf([...names, ...tools.map((tool) => tool.name)], MAX_LENGTH);
}

/** Both want a plain object at the top. What is dropped here, the gate still checks. */
export function wireSchema(schema: JsonSchema): JsonSchema & { type: "object" } {
  const { oneOf: _one, anyOf: _any, allOf: _all, not: _not, $schema: _dialect, ...rest } = schema;
  return { properties: {}, ...rest, type: "object" };
}

/** By place, since a server's own ids may be random, repeated or missing. Mistral takes nine letters and digits only. */
export function callId(message: number, call: number): string {
  return `c${String(message).padStart(4, "0")}${String(call).padStart(4, "0")}`;
}
