import type { Args } from "../gate/call.ts";
import { blocks, type Cause, type Judgement, judge } from "../gate/judge.ts";
import type { Tallies } from "../gate/tallies.ts";
import { digest } from "../text/digest.ts";
import { inCase, type MadeCall, madeCalls, runTallies } from "./cases.ts";
import { type Course, isRead, roundAt, toolsOpen } from "./course.ts";
import type { Bar } from "./events.ts";
import type { CallRecord } from "./state.ts";
import type { Standing } from "./world.ts";

export type Ruling = Judgement & { bar?: Bar };

/** The gate's judgement of a call where its round stands, less what people have waived for it. */
export function ruleOn(course: Course, call: CallRecord, standing: Standing): Ruling {
  const made = madeCalls(course);
  if (made.some((it) => it.outcome === "unknown" && isSameCall(it, call))) {
    return { verdict: "block", causes: [], bar: "repeatsUnknown" };
  }
  const tallies: Tallies = (query) => (query.within === "run" ? runTallies(course) : standing.tallies)(query);
  const situation = { open: toolsOpen(course, roundAt(course, call.round)), tallies, stage: standing.stage(call.tool) };
  const causesAfter = (earlier: MadeCall[]): Cause[] =>
    judge(course.gate, { tool: call.tool, args: call.args as Args }, { ...situation, earlier }).causes;

  const isOurs = inCase(call.round);
  const causes = causesAfter(made.filter(isOurs)).filter((cause) => !isWaived(cause, call.waived));
  if (causes.some(blocks)) return { verdict: "block", causes };

  // Another round's write is no part of this case, but it outdates this case's lookup all the same.
  const othersWrites = new Set(made.filter((it) => !isOurs(it) && !isRead(course, it.tool)));
  if (othersWrites.size > 0) {
    const withOthers = made.flatMap((it): MadeCall[] =>
      othersWrites.has(it) ? [{ ...it, outcome: "unknown" }] : isOurs(it) ? [it] : [],
    );
    const stale = causesAfter(withOthers).filter(isStale);
    if (stale.length > 0) return { verdict: "block", causes: stale };
  }
  return { verdict: causes.length > 0 ? "approve" : "allow", causes };
}

export function isSameCall(a: Pick<CallRecord, "tool" | "args">, b: Pick<CallRecord, "tool" | "args">): boolean {
  return a.tool === b.tool && digest(a.args) === digest(b.args);
}

function isWaived(cause: Cause, waived: Cause[]): boolean {
  const ruleOf = (it: Cause): unknown => (it.kind === "rule" ? it.rule.index : it.kind);
  return !blocks(cause) && waived.some((shown) => ruleOf(shown) === ruleOf(cause));
}

function isStale(cause: Cause): boolean {
  return cause.kind === "rule" && cause.doubts.some((doubt) => doubt.kind === "stale");
}
