import type { JsonSchema } from "../spec/tool.ts";
import { digest } from "../text/digest.ts";
import type { TurnRequest } from "./turn.ts";

/** What both providers accept as a tool's name. */
const ACCEPTED = /^[\w-]{1,64}$/;

export interface WireNames {
  toWire(name: string): string;
  /** A name that is not known comes back as it is. */
  fromWire(name: string): string;
}

export function wireNames({ names, tools }: TurnRequest): WireNames {
  const all = [...new Set([...names, ...tools.map((tool) => tool.name)])];
  const real = new Map(all.filter((name) => ACCEPTED.test(name)).map((name) => [name, name]));
  for (const name of all.filter((it) => !ACCEPTED.test(it))) {
    const plain = respelt(name);
    real.set(real.has(plain) ? `${plain.slice(0, 55)}_${digest(name).slice(0, 8)}` : plain, name);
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

function respelt(name: string): string {
  return name.replace(/[^\w-]/g, "_").slice(0, 64) || "_";
}
