import { REQUESTER, type Spec } from "../spec/spec.ts";
import { activeRound, type Course, courseOf, isReady, placeOf, record, roundAt } from "./course.ts";
import type { Ending, Need } from "./events.ts";
import { conditionsHold } from "./facts.ts";
import type { Round, RunState, Visit } from "./state.ts";

/** A new run, at its first step. */
export function startRun(spec: Spec, input: string): RunState {
  const course = courseOf(spec, { input, rounds: [], active: 0, calls: [], events: [] });
  goTo(course, addRound(course), 0);
  return course.state;
}

export function beginRound(course: Course, item: string): void {
  const round = addRound(course, item);
  course.state.active = round.number;
  record(course, round, { kind: "roundBegan", item });
  goTo(course, round, placeOf(course, course.spec.repeat?.from), placeOf(course, round.step));
}

export function closeRepeat(course: Course): void {
  roundAt(course, 0).repeating = "closed";
  moveOn(course);
}

/** Takes a round to the first step from `from` that applies. Those before `skipTo` are passed over. */
export function goTo(course: Course, round: Round, from: number, skipTo = from): void {
  const { repeat } = course.spec;
  const [first, last] = [placeOf(course, repeat?.from), placeOf(course, repeat?.through)];
  for (const [place, step] of course.steps.entries()) {
    if (place < from || (round.number > 0 && place > last)) continue;
    round.step = step.id;
    round.visit = newVisit(step.reaches.length === 0 || step.by !== undefined);
    if (place < skipTo) {
      // A skip into the repeat is recorded by each round, as it begins there.
      const byRounds = round.number === 0 && place >= first && skipTo <= last;
      if (!byRounds) record(course, round, { kind: "stepSkipped", cause: "exception" });
      continue;
    }
    if (round.number === 0 && place >= first && place <= last) {
      round.repeating = "open";
      return;
    }
    const holds = conditionsHold(course, round, step);
    if (holds !== true) {
      record(course, round, { kind: "stepSkipped", cause: holds === false ? "condition" : "unknownFact" });
      continue;
    }
    record(course, round, { kind: "stepBegan" });
    if (step.by) waitFor(course, round, { kind: "task", to: step.by, text: step.text });
    return;
  }
  // The ending belongs to the last step that was done, rather than to one passed over.
  round.step = round.done.at(-1) ?? round.step;
  endRound(course, round, { kind: "done" });
}

export function waitFor(course: Course, round: Round, need: Need): void {
  const people = need.kind === "hold" ? need.approvers : [need.kind === "message" ? REQUESTER : need.to];
  const id = course.state.events.length;
  round.wait = { ...need, id, round: round.number, step: round.step, ofRequester: people.includes(REQUESTER) };
  record(course, round, { kind: "waiting", wait: round.wait });
  moveOn(course);
}

export function endRound(course: Course, round: Round, ending: Ending): void {
  Object.assign(round, { ending, wait: undefined, release: undefined });
  if (ending.kind === "handedOver") record(course, round, ending);
  if (round.number > 0) record(course, round, { kind: "roundEnded", ending });
  moveOn(course);
}

/** Ends every round that is still going, and withdraws what they were waiting for. */
export function endRun(course: Course, ending: Ending): void {
  for (const round of course.state.rounds) if (!round.ending) endRound(course, round, ending);
}

/** After a round parks, wakes or ends: leaves the repeat or ends the run if it is time, and picks the active round. */
export function moveOn(course: Course): void {
  const { state, spec } = course;
  const [main, ...rounds] = state.rounds as [Round, ...Round[]];
  if (!state.ending && rounds.every((round) => round.ending)) {
    if (main.ending) {
      state.ending = main.ending;
      record(course, main, { kind: "runEnded", ending: main.ending });
    } else if (main.repeating === "closed") {
      main.repeating = undefined;
      goTo(course, main, placeOf(course, spec.repeat?.through) + 1);
    }
  }
  if (state.active > 0 && isReady(course, activeRound(course))) return;
  state.active = rounds.find((round) => isReady(course, round))?.number ?? 0;
}

function addRound({ state, steps }: Course, item?: string): Round {
  const step = state.rounds[0]?.step ?? steps[0]?.id ?? "";
  const round = { number: state.rounds.length, item, step, done: [], facts: {}, visit: newVisit(false) };
  state.rounds.push(round);
  return round;
}

function newVisit(earned: boolean): Visit {
  return { earned, retries: 0, continued: [] };
}
