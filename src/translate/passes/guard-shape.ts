import Big from "big.js";
import * as z from "zod";
import { argumentsOf } from "../../spec/fields.ts";
import {
  type Condition,
  type Constant,
  type Guard,
  guardSchema,
  OPS,
  type Op,
  type ResultRef,
  type Same,
  WINDOWS,
  type Window,
} from "../../spec/guard.ts";
import { guardFits } from "../../spec/guard-fit.ts";
import type { Tool } from "../../spec/tool.ts";
import { oneOf } from "../pass.ts";

interface ToldRef {
  result: string[];
  field?: string;
  same?: string[];
}

interface ToldCondition {
  of: string | ToldRef;
  op: Op;
  value: Constant | ToldRef;
  times?: number;
  not?: boolean;
  ifGiven?: boolean;
}

/** A guard as a model writes it. A figure is the author's own, and code does the multiplying. */
export interface ToldGuard {
  tools: string[];
  where?: ToldCondition[];
  before?: { any: string[]; same?: string[] };
  tally?: { sum?: string; op: ">" | ">="; value: number; times?: number; same?: string[]; within: Window };
}

/** It has 14 optional fields and 2 unions; Anthropic's limits for a whole schema are 24 and 16. */
export function guardShape(used: Tool[], all: Tool[]): z.ZodType<ToldGuard> {
  const tools = z.array(oneOf(all.map(({ name }) => name))).meta({ id: "tools" });
  const arg = oneOf(used.flatMap(argumentsOf).map(({ path }) => path)).meta({ id: "arg" });
  const same = z.array(arg).meta({ id: "same" }).optional();
  const ref = z.object({ result: tools, field: z.string().optional(), same }).meta({ id: "ref" });
  const [times, flag] = [z.number().optional(), z.boolean().optional()];
  const value = z.union([z.number(), z.boolean(), z.string(), z.array(z.union([z.string(), z.number()])), ref]);
  const condition = z.object({ of: z.union([arg, ref]), op: oneOf(OPS), value, times, not: flag, ifGiven: flag });
  const tally = z.object({
    sum: arg.optional(),
    op: oneOf([">", ">="]),
    value: z.number(),
    times,
    same,
    within: oneOf(WINDOWS),
  });
  return z.object({
    tools,
    where: z.array(condition).optional(),
    before: z.object({ any: tools, same }).optional(),
    tally: tally.optional(),
  });
}

/** Undefined for a guard that does not fit its tools. */
export function toGuard({ tools, where, before, tally }: ToldGuard, catalogue: Tool[]): Guard | undefined {
  const { data: guard } = guardSchema.safeParse({
    tools,
    where: where?.length ? where.map(toCondition) : undefined,
    before: before && { any: before.any, same: toSame(before.same) },
    tally: tally && {
      sum: tally.sum,
      [tally.op === ">" ? "over" : "atLeast"]: scaled(tally.value, tally.times),
      scale: toScale(tally.times),
      same: toSame(tally.same),
      within: tally.within,
    },
  });
  return guard && guardFits(guard, catalogue) ? guard : undefined;
}

function toCondition({ of, op, value, times, not, ifGiven }: ToldCondition): Condition {
  const subject = typeof of === "string" ? { arg: of } : toRef(of);
  const flags = { not: not || undefined, ifGiven: ifGiven || undefined };
  if (typeof value === "number")
    return { ...subject, op, value: scaled(value, times), scale: toScale(times), ...flags };
  const isRef = typeof value === "object" && !Array.isArray(value);
  return { ...subject, op, value: isRef ? toRef(value) : value, ...flags };
}

function toRef({ result, field, same }: ToldRef): ResultRef {
  return { result, same: toSame(same), field: field || undefined };
}

function toSame(names: string[] = []): Same | undefined {
  return names.length > 1 ? names : names[0];
}

function toScale(times?: number): number | undefined {
  return times === 1 ? undefined : times;
}

function scaled(figure: number, times = 1): number {
  return Big(figure).times(times).toNumber();
}
