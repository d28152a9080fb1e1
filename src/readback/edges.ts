import Big from "big.js";
import { everOpenTools } from "../gate/open-tools.ts";
import { allRules } from "../spec/elements.ts";
import { argumentsOf, resultFieldsOf } from "../spec/fields.ts";
import type { Guard } from "../spec/guard.ts";
import type { Rule } from "../spec/spec.ts";
import { fieldAt, fieldName } from "./conditions.ts";
import { authorsFigure } from "./figures.ts";
import { type Limit, type Part, partsOf } from "./guard-parts.ts";
import { listed, type Voice } from "./voice.ts";

const HUNDREDTH = Big("0.01");

export interface Edge {
  clause: string;
  /** Whether it supposes that the rest of the guard holds. */
  supposing: boolean;
}

/** For each limit in a guard, what happens on either side of it once every rule has had its say. */
export function edgesOf(voice: Voice, guard: Guard): Edge[] {
  const parts = partsOf(guard);
  const open = everOpenTools(voice.spec);
  const usable = guard.tools.filter((tool) => open.has(tool));
  return parts.flatMap(({ subject, limit }) => {
    if (!limit || usable.length === 0) return [];
    const given = parts.filter((part) => part.subject !== subject || !part.holdsAt);
    // "Only once" is its own edge, and "above 0" beside other parts only says that there is an amount.
    if (limit.kind === "count" ? limit.value < 2 : limit.value === 0 && given.length > 0) return [];
    const sides = sidesOf(limit, isWhole(voice, guard, limit));
    const [below, above] = sides.map((value) => {
      const outcomes = new Set(usable.map((tool) => outcomeAt(voice, tool, subject, value, given)));
      return outcomes.size === 1 ? [...outcomes].join() : voice.say("edge.dependsOnTool");
    });
    const [low, high] = sides.map((value) => authorsFigure(voice, value, limit.scale));
    const path = limit.about.arg ?? limit.about.field;
    const clause = voice.say(`edge.${limit.kind}`, {
      field: path === undefined ? voice.say("edge.result") : fieldName(path),
      scaled: String((limit.scale ?? 1) !== 1),
      low: low ?? "",
      high: high ?? "",
      below: below ?? "",
      above: above ?? "",
    });
    return { clause, supposing: given.length > 0 };
  });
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
  const isCertain = allRules(spec).every((rule) => matches(rule) === false) && spec.approvals.every((it) => it.guard);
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
