import Big from "big.js";
import { reachedTools } from "../spec/elements.ts";
import { argumentsOf, resultFieldsOf } from "../spec/fields.ts";
import { type Condition, type Guard, isResultRef, NUMBER_OPS, type Op, sameArgs } from "../spec/guard.ts";
import type { Rule } from "../spec/spec.ts";
import { fieldAt, fieldName } from "./conditions.ts";
import { figure } from "./figures.ts";
import { listed, type Voice } from "./voice.ts";

const HUNDREDTH = Big("0.01");

/** One thing that a guard asks of a call. Parts about the same quantity, in any guard, share a subject. */
interface Part {
  subject: string;
  identity: string;
  /** Whether the part holds when its subject is `value`, if that alone decides it. */
  holdsAt?: (value: Big) => boolean;
  /** The subject that a tally adds up. */
  sums?: string;
  limit?: Limit;
}

interface Limit {
  op: Op;
  value: number;
  scale?: number;
  kind: "value" | "total" | "count";
  about: Partial<Condition>;
}

/** For each limit in a guard, what happens on either side of it once every rule has had its say. */
export function edgesInWords(voice: Voice, guard: Guard): string[] {
  const parts = partsOf(guard);
  const reached = reachedTools(voice.spec);
  const usable = guard.tools.filter((tool) => voice.spec.steps.length === 0 || reached.has(tool));
  return parts.flatMap(({ subject, limit }) => {
    if (!limit || usable.length === 0) return [];
    const given = parts.filter((part) => part.subject !== subject);
    // "Only once" is its own edge, and "above 0" beside other parts only says that there is an amount.
    if (limit.kind === "count" ? limit.value < 2 : limit.value === 0 && given.length > 0) return [];
    const sides = sidesOf(limit, isWhole(voice, guard, limit));
    const [below, above] = sides.map((value) => {
      const outcomes = new Set(usable.map((tool) => outcomeAt(voice, tool, subject, value, given)));
      return outcomes.size === 1 ? [...outcomes].join() : voice.say("edge.dependsOnTool");
    });
    const [low, high] = sides.map((value) => figure(voice, value, limit.scale, true));
    const path = limit.about.arg ?? limit.about.field;
    return voice.say(`edge.${limit.kind}`, {
      given: String(given.length > 0),
      field: path === undefined ? voice.say("edge.result") : fieldName(path),
      low: low ?? "",
      high: high ?? "",
      below: below ?? "",
      above: above ?? "",
    });
  });
}

function partsOf(guard: Guard): Part[] {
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

/** What becomes of a call to `tool` in which `subject` is `value` and the `given` parts hold. */
function outcomeAt(voice: Voice, tool: string, subject: string, value: Big, given: Part[]): string {
  const { say, spec } = voice;
  const holds = (part: Part): boolean | undefined => {
    if (part.subject === subject && part.holdsAt) return part.holdsAt(value);
    if (given.some((other) => other.identity === part.identity)) return true;
    // This call alone can be enough for a tally.
    const alone = part.limit?.kind === "count" ? Big(1) : part.sums === subject ? value : undefined;
    return (alone && part.holdsAt?.(alone)) || undefined;
  };
  const matches = ({ guard }: Rule): boolean | undefined => {
    const verdicts = guard?.tools.includes(tool) ? partsOf(guard).map(holds) : [false];
    return verdicts.includes(false) ? false : verdicts.includes(undefined) ? undefined : true;
  };
  if (spec.never.some(matches)) return say("edge.refuse");
  const approvers = new Set(spec.approvals.filter(matches).map((rule) => voice.person(rule.approver)));
  if (approvers.size > 0) return say("edge.ask", { approver: listed(say, [...approvers], "and") });
  const isCertain = [...spec.never, ...spec.approvals].every((rule) => matches(rule) === false);
  return say(isCertain ? "edge.allow" : "edge.allowUnless");
}

/** The nearest values on either side of a limit, lower first: a hundredth of the author's unit apart, or one. */
function sidesOf({ op, value, scale = 1 }: Limit, whole: boolean): Big[] {
  const limit = Big(value);
  const hundredth = HUNDREDTH.times(scale);
  const lastPlace = Big(`1e${Math.min(0, limit.e - limit.c.length + 1)}`);
  let step = lastPlace.lt(1) && lastPlace.lt(hundredth) ? lastPlace : hundredth;
  if (whole && !Number.isInteger(value)) return [Big(Math.floor(value)), Big(Math.ceil(value))];
  if (whole && !step.mod(1).eq(0)) step = Big(1);
  return op === ">" || op === "<=" ? [limit, limit.plus(step)] : [limit.minus(step), limit];
}

function isWhole(voice: Voice, guard: Guard, { kind, about, value }: Limit): boolean {
  if (kind === "count") return true;
  const field = fieldAt(voice, guard, about);
  if (field?.type !== "number") return about.result !== undefined && Number.isInteger(value);
  // A field does not say which kind of number it is: it is whole if it is still a number with fractions ruled out.
  const tools = (about.result ?? guard.tools).flatMap((name) => voice.tool(name) ?? []);
  const withoutFractions: typeof tools = JSON.parse(JSON.stringify(tools).replaceAll('"number"', '"fraction"'));
  const fields = withoutFractions.flatMap(about.result ? resultFieldsOf : argumentsOf);
  return fields.some(({ path, type }) => path === field.path && type === "number");
}
