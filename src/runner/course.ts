import { type Gate, prepareGate } from "../gate/prepare.ts";
import { stepIndex, stepsOf } from "../spec/elements.ts";
import { openTools } from "../spec/open-tools.ts";
import type { Exception, Spec, Step } from "../spec/spec.ts";
import type { ExceptionRef, Happening, Wait } from "./events.ts";
import type { Round, RunState } from "./state.ts";

/** A run beside its specification. Transitions alter `state` in place, and touch nothing else. */
export interface Course {
  spec: Spec;
  gate: Gate;
  steps: Step[];
  state: RunState;
}

const gates = new WeakMap<Spec, Gate>();

/** Between rounds the run is at no step, so only lookups are open: as under an exception that opens nothing. */
const NO_OWN_TOOLS = { exception: { when: "", then: "continue" as const }, spent: [] };

export function courseOf(spec: Spec, state: RunState): Course {
  const gate = gates.get(spec) ?? prepareGate(spec);
  gates.set(spec, gate);
  return { spec, gate, steps: stepsOf(spec), state };
}

/** Returns the event's place. */
export function record({ state }: Course, round: Round, happening: Happening): number {
  return state.events.push({ ...happening, step: round.step, round: round.number }) - 1;
}

export function roundAt({ state }: Course, number: number): Round {
  return state.rounds[number] as Round;
}

export function activeRound(course: Course): Round {
  return roundAt(course, course.state.active);
}

export function placeOf({ steps }: Course, id: string | undefined): number {
  return stepIndex(steps, id);
}

export function stepAt(course: Course, round: Round): Step {
  return course.steps[placeOf(course, round.step)] as Step;
}

export function isConversation({ spec }: Course): boolean {
  return spec.trigger.kind === "conversation";
}

export function isRead({ gate }: Course, tool: string): boolean {
  return gate.get(tool)?.tool.effect === "read";
}

export function waitsOf({ state }: Course): Wait[] {
  return state.rounds.flatMap((round) => round.wait ?? []);
}

/** Whether the agent has a move to make in this round. */
export function isReady(course: Course, round: Round): boolean {
  if (round.ending || round.wait || round.release || round.repeating === "closed") return false;
  // A requester is asked one thing at a time.
  return !(round.repeating && isConversation(course) && waitsOf(course).some((wait) => wait.ofRequester));
}

/** The name by which an agent raises an exception. */
export function exceptionId({ step, index }: ExceptionRef): string {
  return `${step === undefined ? "any" : "here"}-${index + 1}`;
}

export function exceptionAt(course: Course, { step, index }: ExceptionRef): Exception {
  const list = step === undefined ? course.spec.exceptions : course.steps[placeOf(course, step)]?.exceptions;
  return list?.[index] as Exception;
}

/** The exceptions that can be raised now. A run moves forward only, so a skip to a step behind it is not one. */
export function exceptionsOpen(course: Course, round: Round): ExceptionRef[] {
  if (round.repeating || round.visit.raised) return [];
  const own = (stepAt(course, round).exceptions ?? []).map((_, index) => ({ step: round.step, index }));
  return [...own, ...course.spec.exceptions.map((_, index) => ({ index }))].filter((ref) => {
    const { then, to } = exceptionAt(course, ref);
    return then !== "skip" || placeOf(course, to) > placeOf(course, round.step);
  });
}

export function toolsOpen(course: Course, round: Round): Set<string> {
  const { rounds } = course.state;
  const done = (round.number === 0 ? rounds : [roundAt(course, 0), round]).flatMap((it) => it.done);
  const { raised } = round.visit;
  return openTools(course.spec, {
    step: round.step,
    done,
    raised: round.repeating ? NO_OWN_TOOLS : raised && { ...raised, exception: exceptionAt(course, raised.ref) },
  });
}
