import Big from "big.js";
import { type Range, rangeOf } from "../spec/fields.ts";
import type { Guard } from "../spec/guard.ts";
import { fieldAt, subjectNoun } from "./fields.ts";
import { authorsFigure, numberInWords, unitOf } from "./figures.ts";
import { type Limit, type Part, partsOf } from "./guard-parts.ts";
import { type GuardedRule, rulesOn, toolsInUse } from "./rules-by-tool.ts";
import { listed, perVoice, type Voice } from "./voice.ts";

const HUNDREDTH = Big("0.01");
/** An edge weighs every rule on its tool. Past this many there are no edges, so that the cost stays linear. */
const MAX_RULES_ON_A_TOOL = 50;

export interface Edge {
  clause: string;
  /** Whether it supposes that the rest of the guard holds. */
  supposing: boolean;
}

/** For each limit in a guard, what happens on either side of it once every rule has had its say. */
export function edgesOf(voice: Voice, guard: Guard): Edge[] {
  const parts = partsOf(guard);
  const usable = guard.tools.filter((tool) => toolsInUse(voice).has(tool));
  if (usable.length === 0 || usable.some((tool) => rulesOn(voice, tool).length > MAX_RULES_ON_A_TOOL)) return [];
  const quantities = new Set(parts.flatMap(({ subject, limit }) => (limit ? subject : [])));
  return parts.flatMap(({ subject, limit }) => {
    if (!limit) return [];
    const given = parts.filter((part) => part.subject !== subject || !part.holdsAt);
    // "Only once" is its own edge, and "above 0" beside other parts only says that there is an amount.
    if (limit.kind === "count" ? limit.value < 2 : limit.value === 0 && given.length > 0) return [];
    const range = rangeAt(voice, guard, limit);
    const sides = sidesOf(limit, range.whole);
    if (limit.kind === "value" && !sides.every((side) => range.admits(side.toNumber()))) return [];
    const [below = "", above = ""] = sides.map((value) => {
      const outcomes = new Set(usable.map((tool) => outcomeAt(voice, tool, subject, value, given)));
      return outcomes.size === 1 ? [...outcomes].join() : voice.say("edge.dependsOnTool");
    });
    const [low = "", high = ""] = sides.map((value) => sideInWords(voice, guard, limit, value));
    const isNamed = (limit.about.arg ?? limit.about.field) !== undefined;
    const field = isNamed ? subjectNoun(voice, guard, limit.about) : voice.say("edge.result");
    const clause = voice.say(`edge.${limit.kind}`, {
      field,
      sole: String(quantities.size === 1),
      low,
      high,
      below,
      above,
    });
    return { clause, supposing: given.length > 0 };
  });
}

/** One megabyte over five gigabytes is "just over 5", not 5.0009765625. */
function sideInWords(voice: Voice, guard: Guard, { kind, value, scale, about }: Limit, side: Big): string {
  if (kind === "count") {
    const ending = /(?<!1)\d$/.exec(side.toFixed())?.[0] ?? "";
    return voice.say("edge.ordinal", { number: numberInWords(voice, side), ending });
  }
  const unit = unitOf(voice, guard, value, scale, fieldAt(voice, guard, about));
  const isTidy = unit.scale === 1 || side.eq(value) || side.mod(HUNDREDTH.times(unit.scale)).eq(0);
  if (isTidy) return authorsFigure(voice, side, unit);
  return voice.say(side.gt(value) ? "edge.justOver" : "edge.justUnder", { figure: authorsFigure(voice, value, unit) });
}

/** What becomes of a call to `tool` in which `subject` is `value` and the `given` parts hold. */
function outcomeAt(voice: Voice, tool: string, subject: string, value: Big, given: Part[]): string {
  const { say } = voice;
  const holds = (part: Part): boolean | undefined => {
    if (part.subject === subject && part.holdsAt) return part.holdsAt(value);
    if (given.some((other) => other.identity === part.identity)) return true;
    // This call alone can be enough for a tally.
    const alone = part.limit?.kind === "count" ? Big(1) : part.sums === subject ? value : undefined;
    return (alone && part.holdsAt?.(alone)) || undefined;
  };
  const matches = ({ guard }: GuardedRule): boolean | undefined => {
    const verdicts = partsOf(guard).map(holds);
    return verdicts.includes(false) ? false : verdicts.includes(undefined) ? undefined : true;
  };
  const rules = rulesOn(voice, tool);
  const matching = rules.filter(matches);
  if (matching.some(({ kind }) => kind === "never")) return say("edge.refuse");
  const approvers = new Set(matching.map((rule) => voice.person(rule.approver)));
  if (approvers.size > 0) return say("edge.ask", { approver: listed(say, [...approvers], "and") });
  const isCertain = rules.every((rule) => matches(rule) === false) && !asksByInstruction(voice).length;
  return say(isCertain ? "edge.allow" : "edge.allowUnless");
}

const asksByInstruction = perVoice(({ spec }) => spec.approvals.filter(({ guard }) => !guard));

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

/** What the schemas let a limit's subject be. A result that none describes is taken to be as whole as its limit. */
function rangeAt(voice: Voice, guard: Guard, { kind, about, value }: Limit): Range {
  const { arg, result, field = "" } = about;
  const ranges = (result ?? guard.tools).flatMap((name) => {
    const tool = voice.tool(name);
    return rangeOf((result ? tool?.outputSchema : tool?.inputSchema) ?? {}, arg ?? field) ?? [];
  });
  if (kind === "count" || ranges.length === 0) {
    return { whole: kind === "count" || (!!result && Number.isInteger(value)), admits: () => true };
  }
  return { whole: ranges.every((it) => it.whole), admits: (number) => ranges.some((it) => it.admits(number)) };
}
