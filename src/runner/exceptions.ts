import { type Course, exceptionAt, exceptionId, placeOf, record } from "./course.ts";
import type { ExceptionRef } from "./events.ts";
import { endRound, goTo, waitFor } from "./flow.ts";
import type { Round } from "./state.ts";

const MAX_RETRIES = 2;

/** Commits the round to an exception. Its outcome follows at once, unless it has tools to use first. */
export function raise(course: Course, round: Round, ref: ExceptionRef, note?: string): void {
  const { when, then, reaches } = exceptionAt(course, ref);
  record(course, round, { kind: "raised", exception: ref, when, then, note });
  if (then === "retry" && ++round.visit.retries > MAX_RETRIES) {
    endRound(course, round, { kind: "handedOver", cause: "retries", note });
  } else if (reaches?.length) round.visit.raised = { ref, spent: [], note };
  else conclude(course, round, ref, note);
}

export function conclude(course: Course, round: Round, ref: ExceptionRef, note?: string): void {
  const { when, then, to, text } = exceptionAt(course, ref);
  const { visit } = round;
  visit.raised = undefined;
  if (then === "stop" || then === "finish") endRound(course, round, { kind: then === "stop" ? "stopped" : "finished" });
  if (then === "handover") endRound(course, round, { kind: "handedOver", cause: "exception", to, note: note ?? when });
  if (then === "skip") {
    round.done.push(round.step);
    goTo(course, round, placeOf(course, round.step) + 1, placeOf(course, to));
  }
  if (then === "continue" || then === "ask") visit.earned ||= excusesStep(course, round, ref);
  if (then === "continue") visit.continued.push(exceptionId(ref));
  if (then === "ask") waitFor(course, round, { kind: "question", to, question: note ?? text ?? when });
}

/** Carrying on must be possible when the step's tool is what went wrong, but is no way round a step never tried. */
function excusesStep({ state }: Course, round: Round, ref: ExceptionRef): boolean {
  const isHere = (event: { round: number; step: string }): boolean =>
    event.round === round.number && event.step === round.step;
  const hasFailed = state.events.some((it) => isHere(it) && it.kind === "result" && it.outcome === "failed");
  return ref.step !== undefined || hasFailed;
}
