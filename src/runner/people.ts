import { isAbout, thingsOf } from "../gate/same.ts";
import { Problem } from "../problem.ts";
import { type ResultRef, resultRefs } from "../spec/guard.ts";
import { callAt } from "./calls.ts";
import { inCase, type MadeCall, madeCalls } from "./cases.ts";
import { type Course, isRead, record, roundAt, waitsOf } from "./course.ts";
import type { Answer, Decision, Wait } from "./events.ts";
import { endRound, moveOn } from "./flow.ts";
import { isSameCall } from "./judging.ts";
import type { CallRecord } from "./state.ts";

const SEE_INBOX = "Run `sayback inbox` to see what is waiting.";

/** A person's yes or no to a held call. After a yes, `releaseNext` makes it. */
export function decideHold(course: Course, id: number, decision: Decision): void {
  const wait = waitWith(course, id);
  if (wait.kind !== "hold") throw new Problem("This needs an answer, not a yes or a no.", SEE_INBOX);
  if (wait.ofRequester !== (decision.from === "requester")) {
    const cause = wait.ofRequester ? "Only the requester can confirm this call." : "The requester cannot approve this.";
    throw new Problem(cause, SEE_INBOX);
  }
  const [round, call] = [roundAt(course, wait.round), callAt(course, wait.call)];
  round.wait = undefined;
  record(course, round, { ...decision, kind: "decided", wait: id, call: call.id, tool: call.tool });
  if (decision.approved) {
    call.waived.push(...wait.causes);
    round.release = { call: call.id, refresh: lookupsBehind(course, call) };
  } else endRound(course, round, { kind: "rejected" });
}

/** A person's answer to a question, their word on their own step, or the requester's next message. */
export function answerWait(course: Course, id: number, answer: Answer): void {
  const wait = waitWith(course, id);
  if (wait.kind === "hold") throw new Problem("A held call needs a yes or a no.", SEE_INBOX);
  const round = roundAt(course, wait.round);
  round.wait = undefined;
  record(course, round, { ...answer, kind: "answered", wait: id, need: wait.kind, ofRequester: wait.ofRequester });
  if (answer.text === null && wait.ofRequester) course.state.requesterGone = true;
  if (answer.text !== null || wait.kind === "message") moveOn(course);
  else endRound(course, round, { kind: "handedOver", cause: "unanswered" });
}

function waitWith(course: Course, id: number): Wait {
  const wait = waitsOf(course).find((it) => it.id === id);
  if (!wait) throw new Problem("That has already been answered, or its run has ended.", SEE_INBOX);
  return wait;
}

/** The reads whose results this call's guards look at, the latest of each. */
function lookupsBehind(course: Course, call: CallRecord): number[] {
  const gated = course.gate.get(call.tool);
  if (!gated) return [];
  const scene = { gate: course.gate, arguments: gated.arguments, args: call.args as MadeCall["args"], earlier: [] };
  const feeds = (lookup: MadeCall, ref: ResultRef): boolean => {
    const about = thingsOf(scene, ref.same);
    const isRelevant = "doubts" in about || about.things.some((thing) => isAbout(course.gate, lookup, thing) === true);
    return ref.result.includes(lookup.tool) && isRelevant;
  };
  const refs = gated.guards.flatMap(({ guard }) => resultRefs(guard));
  const lookups = madeCalls(course)
    .filter(inCase(call.round))
    .filter((lookup) => isRead(course, lookup.tool) && refs.some((ref) => feeds(lookup, ref)));
  return lookups.filter((it) => lookups.findLast((other) => isSameCall(it, other)) === it).map(({ id }) => id);
}
