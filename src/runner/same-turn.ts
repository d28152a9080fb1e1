import type { ToolCall } from "../model/turn.ts";
import { FINISH, isControl, NEXT_ROUND } from "./control-tools.ts";
import { activeRound, type Course, isRead, isReady, stepAt } from "./course.ts";
import type { Refusal, RunEvent } from "./events.ts";
import { isSetback } from "./narration.ts";
import type { Talk } from "./state.ts";

/** The moves of a turn are chosen together, before any result is seen. Says why this one can no longer be trusted. */
export function whyNotInSameTurn(
  course: Course,
  turn: NonNullable<Talk["turn"]>,
  { name }: ToolCall,
): Refusal | undefined {
  const round = activeRound(course);
  const sinceTurn = course.state.events.slice(turn.startedAt[0] ?? Number.POSITIVE_INFINITY);
  if (!isReady(course, round) || sinceTurn.some((event) => event.kind === "answered")) return "overtaken";
  const unseen = sinceTurn.slice(sinceTurn.findLastIndex((event) => event.kind === "roundBegan") + 1);
  const reads = unseen.filter((event) => isUnseenResult(course, event) && isRead(course, event.tool));

  // However its round came to an end, the next item is still the next.
  if (name === NEXT_ROUND && round.repeating) return reads.some((read) => read.round === 0) ? "unread" : undefined;
  if (round.number !== turn.round || unseen.some((event) => event.kind === "refused")) return "overtaken";
  if (isControl(name) && unseen.some(isSetback)) return "overtaken";
  if (!isRead(course, name) && reads.some((read) => read.step !== round.step)) return "unread";
  if (name !== FINISH) return undefined;

  const { id, finds, exceptions } = stepAt(course, round);
  const isLast = id === course.steps.at(-1)?.id || id === course.spec.repeat?.through;
  const mustBeRead = !round.visit.raised && (finds?.length || exceptions?.length || (isLast && reads.length > 0));
  return mustBeRead && unseen.some((event) => isUnseenResult(course, event) && event.step === id)
    ? "unread"
    : undefined;
}

/** A lookup made again for an approved call is nothing that the model asked to see. */
function isUnseenResult({ state }: Course, event: RunEvent): event is Extract<RunEvent, { kind: "result" }> {
  return event.kind === "result" && !state.calls[event.call]?.refresh;
}
