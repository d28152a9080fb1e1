import type { Cause } from "../gate/judge.ts";
import { REQUESTER } from "../spec/spec.ts";
import { type Course, isRead, record, roundAt, stepAt } from "./course.ts";
import type { ToolOutcome } from "./events.ts";
import { endRound, moveOn, waitFor } from "./flow.ts";
import { type Ruling, ruleOn } from "./judging.ts";
import type { CallRecord, Round } from "./state.ts";
import type { Standing } from "./world.ts";

const OUTCOME_BY_VERDICT = { allow: "inFlight", approve: "held", block: "blocked" } as const;

/** Judges and records a call. If one is returned it is in flight: send it, and then settle it. */
export function proposeCall(
  course: Course,
  round: Round,
  { tool, args }: Pick<CallRecord, "tool" | "args">,
  standing: Standing,
): CallRecord | undefined {
  const call = addCall(course, { round: round.number, tool, args, waived: [] });
  return carryOut(course, call, ruleOn(course, call, standing));
}

/** The next call on the way to making an approved one: each lookup again, and then the call itself. */
export function releaseNext(course: Course, round: Round, standing: Standing): CallRecord | undefined {
  const { release } = round;
  if (!release) return undefined;
  const [stale] = release.refresh;
  if (stale === undefined) {
    const call = callAt(course, release.call);
    return endRelease(course, round, ruleOn(course, call, standing));
  }
  const lookup = addCall(course, { ...callAt(course, stale), round: round.number, refresh: true });
  const ruling = ruleOn(course, lookup, standing);
  if (ruling.verdict === "allow") return carryOut(course, lookup, ruling);
  carryOut(course, lookup, { ...ruling, verdict: "block" });
  return lapse(course, round);
}

export function settleCall(course: Course, id: number, result: ToolOutcome): void {
  const call = callAt(course, id);
  const { tool, args } = call;
  // A read changes nothing, so one with no answer has merely failed.
  const settled = result.outcome === "unknown" && isRead(course, tool) ? failed(result.detail) : result;
  const round = recordResult(course, call, settled);
  if (round.ending) return;
  if (settled.outcome === "noData") endRound(course, round, { kind: "noData", tool, args });
  else if (settled.outcome === "unknown") endRound(course, round, { kind: "handedOver", cause: "unknownOutcome" });
  else if (call.refresh && settled.outcome === "failed") lapse(course, round);
  else if (call.refresh) round.release?.refresh.shift();
  else if (settled.outcome === "succeeded" && round.visit.raised) round.visit.raised.spent.push(tool);
  else if (settled.outcome === "succeeded") round.visit.earned ||= stepAt(course, round).reaches.includes(tool);
}

export function callsInFlight({ state }: Course): CallRecord[] {
  return state.calls.filter((call) => call.outcome === "inFlight");
}

/** For a run whose process died: what was in flight may or may not have arrived. */
export function recoverCalls(course: Course): void {
  const detail = "The run was interrupted before the answer came.";
  for (const call of callsInFlight(course)) {
    // A lookup for an approved call stays on its list, so that the approval is not lost.
    if (call.refresh) recordResult(course, call, failed(detail));
    else settleCall(course, call.id, { outcome: "unknown", detail });
  }
}

export function callAt({ state }: Course, id: number): CallRecord {
  return state.calls[id] as CallRecord;
}

function addCall({ state }: Course, call: Omit<CallRecord, "id" | "outcome" | "at">): CallRecord {
  const added: CallRecord = { ...call, id: state.calls.length, outcome: "blocked", at: state.events.length };
  state.calls.push(added);
  return added;
}

function carryOut(course: Course, call: CallRecord, ruling: Ruling): CallRecord | undefined {
  const { id, tool, args, refresh, waived } = call;
  const round = roundAt(course, call.round);
  const marks = refresh ? { refresh } : waived.length > 0 && { approved: true as const };
  call.outcome = OUTCOME_BY_VERDICT[ruling.verdict];
  call.at = record(course, round, { kind: "call", call: id, tool, args, ...ruling, ...marks });
  if (ruling.verdict === "approve") hold(course, round, call, ruling.causes);
  return ruling.verdict === "allow" ? call : undefined;
}

/** The requester is asked first, and only about their own rules. What is left is held again once they agree. */
function hold(course: Course, round: Round, { id, tool, args }: CallRecord, all: Cause[]): void {
  const approverOf = (cause: Cause): string | undefined =>
    cause.kind === "rule" ? course.spec.approvals[cause.rule.index]?.approver : undefined;
  const requesters = all.filter((cause) => approverOf(cause) === REQUESTER);
  const causes = requesters.length > 0 ? requesters : all;
  const approvers = [...new Set(causes.flatMap((cause) => approverOf(cause) ?? []))];
  waitFor(course, round, { kind: "hold", call: id, tool, args, causes, approvers });
}

function endRelease(course: Course, round: Round, ruling: Ruling): CallRecord | undefined {
  const call = round.release && callAt(course, round.release.call);
  round.release = undefined;
  const sent = call && carryOut(course, call, ruling);
  moveOn(course);
  return sent;
}

function lapse(course: Course, round: Round): undefined {
  endRelease(course, round, { verdict: "block", causes: [], bar: "notRefreshed" });
}

function recordResult(course: Course, call: CallRecord, result: ToolOutcome): Round {
  const round = roundAt(course, call.round);
  call.outcome = result.outcome === "noData" ? "failed" : result.outcome;
  call.at = record(course, round, { kind: "result", call: call.id, tool: call.tool, ...result });
  return round;
}

function failed(detail: string): ToolOutcome {
  return { outcome: "failed", detail };
}
