import * as z from "zod";
import { ToolArguments } from "../gate/arguments.ts";
import { whereHolds } from "../gate/conditions.ts";
import { any, type Truth } from "../gate/truth.ts";
import type { Fact, Step } from "../spec/spec.ts";
import { type Course, roundAt } from "./course.ts";
import type { Facts } from "./events.ts";
import type { Round } from "./state.ts";

/** What must be reported to finish a step. Anything else is left out, so that no step can rewrite another's facts. */
export function factsSchema({ finds = [] }: Step): z.ZodType<Facts> {
  return z.object(Object.fromEntries(finds.map((fact) => [fact.key, valueSchema(fact)])));
}

function valueSchema({ type, values, text }: Fact): z.ZodType<Facts[string]> {
  const words = type === "enum" && values?.length ? z.enum(values) : z.string().trim().min(1);
  const schema = type === "boolean" ? z.boolean() : type === "number" ? z.number() : words;
  return text ? schema.describe(text) : schema;
}

/** Facts compare as a guard's arguments do. After the repeat, it is enough that one round's facts meet them. */
export function conditionsHold(course: Course, round: Round, { onlyIf }: Step): Truth {
  if (!onlyIf?.length) return true;
  const inputSchema = { properties: Object.fromEntries(onlyIf.map(({ fact }) => [fact, {}])) };
  const reader = new ToolArguments({ name: "facts", effect: "read", description: "", inputSchema });
  const where = onlyIf.map(({ fact, ...test }) => ({ arg: fact, ...test }));
  const { rounds } = course.state;
  return any(round.number === 0 && rounds.length > 1 ? rounds.slice(1) : [round], ({ facts }) => {
    const args = { ...roundAt(course, 0).facts, ...facts, ...round.facts };
    return whereHolds({ gate: course.gate, arguments: reader, args, earlier: [] }, where);
  });
}
