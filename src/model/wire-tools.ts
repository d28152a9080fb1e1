import type { JsonSchema } from "../spec/tool.ts";
import { digest } from "../text/digest.ts";
import type { TurnRequest } from "./turn.ts";

/** Both providers take this many letters, digits, `_` and `-` as a tool's name. */
const MAX_LENGTH = 64;

export interface WireNames {
  toWire(name: string): string;
  /** A name that is not known comes back as it is. */
  fromWire(name: string): string;
}

export function wireNames({ names, tools }: Pick<TurnRequest, "names" | "tools">, most = MAX_LENGTH): WireNames {
  const respelt = (name: string): string => name.replace(/[^\w-]/g, "_").slice(0, most) || "_";
  const all = [...new Set([...names, ...tools.map((tool) => tool.name)])];
  const real = new Map(all.filter((name) => respelt(name) === name).map((name) => [name, name]));
  for (const name of all.filter((it) => respelt(it) !== it)) {
    const plain = respelt(name);
    real.set(real.has(plain) ? `${plain.slice(0, most - 9)}_${digest(name).slice(0, 8)}` : plain, name);
  }
  const wire = new Map([...real].map(([sent, name]) => [name, sent]));
  return { toWire: (name) => wire.get(name) ?? respelt(name), fromWire: (name) => real.get(name) ?? name };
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
