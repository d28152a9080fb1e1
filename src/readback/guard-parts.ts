import type Big from "big.js";
import { type Condition, type Guard, isResultRef, NUMBER_OPS, type Op, sameArgs } from "../spec/guard.ts";

/** One thing that a guard asks of a call. Parts about the same quantity, in any guard, share a subject. */
export interface Part {
  subject: string;
  identity: string;
  /** Whether the part holds when its subject is `value`, if that alone decides it. */
  holdsAt?: (value: Big) => boolean;
  /** The subject that a tally adds up. */
  sums?: string;
  limit?: Limit;
}

export interface Limit {
  op: Op;
  value: number;
  scale?: number;
  kind: "value" | "total" | "count";
  about: Partial<Condition>;
}

// Each edge looks at every rule, so a guard is taken apart only once.
const known = new WeakMap<Guard, Part[]>();

export function partsOf(guard: Guard): Part[] {
  const parts = known.get(guard) ?? takenApart(guard);
  known.set(guard, parts);
  return parts;
}

function takenApart(guard: Guard): Part[] {
  const parts = (guard.where ?? []).map(conditionPart);
  const { before, tally } = guard;
  if (tally) {
    const { sum, over, atLeast = 0, scale, same, within } = tally;
    const counted = [guard.tools.toSorted(), parts.map((part) => part.identity)];
    const subject = JSON.stringify([sum, sameArgs(same), within, counted]);
    const [op, value] = over === undefined ? ([">=", atLeast] as const) : ([">", over] as const);
    parts.push({
      subject,
      identity: `${subject}${op}${value}`,
      holdsAt: (total) => compares(total, op, value),
      sums: sum && subjectOf({ arg: sum }),
      limit: { op, value, scale, kind: sum ? "total" : "count", about: { arg: sum } },
    });
  }
  if (before) parts.push({ subject: "before", identity: JSON.stringify([before.any, sameArgs(before.same)]) });
  return parts;
}

function conditionPart(condition: Condition): Part {
  const { op, value, scale, not = false } = condition;
  const subject = subjectOf(condition);
  const part = { subject, identity: JSON.stringify([subject, op, value, not]) };
  const numbers = isResultRef(value) ? [] : [value].flat().filter((it) => typeof it === "number");
  const [first] = numbers;
  if (first === undefined || ["contains", "startsWith", "endsWith"].includes(op)) return part;
  const isLimit = (NUMBER_OPS as readonly Op[]).includes(op);
  return {
    ...part,
    holdsAt: (at) => numbers.some((number) => compares(at, op, number)) !== not,
    limit: isLimit ? { op, value: first, scale, kind: "value", about: condition } : undefined,
  };
}

function subjectOf({ arg, result, same, field }: Partial<Condition>): string {
  return JSON.stringify([arg, result, sameArgs(same), field]);
}

function compares(value: Big, op: Op, limit: number): boolean {
  const order = value.cmp(limit);
  if (op === "!=") return order !== 0;
  return order === 0 ? op !== ">" && op !== "<" : op.startsWith(order > 0 ? ">" : "<");
}
