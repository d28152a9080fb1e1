import { type FailureKind, type Model, ModelFailure, OverCeiling } from "../model/model.ts";
import type { ToolCall, TurnReply } from "../model/turn.ts";
import type { Spec } from "../spec/spec.ts";
import { activeRound, type Course, courseOf, isReady, record, waitsOf } from "./course.ts";
import { Driver } from "./driver.ts";
import type { Ending, FailureCause, RunEvent, Wait } from "./events.ts";
import { endRound, endRun } from "./flow.ts";
import { refuse } from "./moves.ts";
import { isSetback } from "./narration.ts";
import { whyNotInSameTurn } from "./same-turn.ts";
import { nextRequest } from "./sitting.ts";
import type { RunState, Talk } from "./state.ts";
import type { World } from "./world.ts";

const USUAL_STEPS = 20;

export const LIMITS = {
  /** In each round, and again outside the rounds. */
  turns: 80,
  moves: 200,
  /** Turns in a row in which nothing worked. */
  fruitlessTurns: 8,
  /** Turns in a row with no tool call. */
  silentTurns: 3,
  /** For the whole run, leaving out waits for people. */
  workMs: 60 * 60_000,
};

export interface RunOptions {
  spec: Spec;
  /** From `startRun`, or as it was last saved. It is altered in place. */
  state: RunState;
  /** Money is bounded by the ceilings of the account that this model spends from. */
  model: Model;
  world: World;
  limits?: Partial<typeof LIMITS>;
  signal?: AbortSignal;
}

export type RunResult = { status: "ended"; ending: Ending } | { status: "parked"; waits: Wait[] };

/** The same request would fail again, so these end the case. Any other failure is thrown, and can be resumed from. */
const FINAL_FAILURES: FailureKind[] = ["refused", "truncated", "invalid", "tooLong"];

/** Drives a run until it ends or can only wait for people. If it rejects, the saved run can be driven again. */
export async function driveRun(options: RunOptions): Promise<RunResult> {
  const { spec, state, world, signal } = options;
  const course = courseOf(spec, state);
  const limits = { ...limitsFor(spec), ...options.limits };
  state.talk ??= { used: {}, silentTurns: 0, workedMs: 0 };
  const { talk } = state;
  const driver = new Driver(course, world, signal);
  // Saves a new run, which may park before it makes any move.
  driver.commit(() => {});

  for (;;) {
    await driver.catchUp();
    if (state.ending) return { status: "ended", ending: state.ending };
    const { turn } = talk;
    const move = turn?.moves[turn.startedAt.length];
    const round = activeRound(course);
    if (!move && !isReady(course, round)) return { status: "parked", waits: waitsOf(course) };
    const used = usedBy(course, talk);
    if (talk.workedMs > limits.workMs) driver.commit(() => endRun(course, failure("time")));
    else if (turn && move) await makeMove(driver, turn, move, used.moves++ < limits.moves);
    else if (talk.silentTurns >= limits.silentTurns) driver.commit(() => endRun(course, failure("noToolCalls")));
    else {
      const spent = limitReached(course, talk, limits);
      if (spent) driver.commit(() => endRound(course, round, failure(spent)));
      else await takeTurn(driver, talk, options);
    }
  }
}

/** A long job gets as much room for each step as a job of the usual length. */
function limitsFor({ steps }: Spec): typeof LIMITS {
  const times = Math.max(1, steps.length / USUAL_STEPS);
  return { ...LIMITS, turns: LIMITS.turns * times, moves: LIMITS.moves * times };
}

async function makeMove(
  driver: Driver,
  turn: NonNullable<Talk["turn"]>,
  move: ToolCall,
  isWithinLimit: boolean,
): Promise<void> {
  const { course } = driver;
  const { events } = course.state;
  const began = events.slice(turn.startedAt.at(-1) ?? events.length).find((event) => event.kind === "roundBegan");
  turn.round = began?.round ?? turn.round;
  const cause = isWithinLimit ? whyNotInSameTurn(course, turn, move) : "overtaken";
  // Saved with the move's own transition, so that a resumed run neither repeats the move nor loses it.
  turn.startedAt.push(events.length);
  if (cause) driver.commit(() => refuse(course, move, { cause }));
  else await driver.move(move);
}

async function takeTurn(driver: Driver, talk: Talk, { model, signal }: RunOptions): Promise<void> {
  const { course } = driver;
  const round = activeRound(course);
  const { key, request } = nextRequest(course, talk, model.name);
  const began = performance.now();
  const reply = await model.act(request, signal).catch(finalFailure);
  driver.commit(() => {
    const used = usedBy(course, talk);
    used.fruitless = wasFruitless(course, talk) ? used.fruitless + 1 : 0;
    used.turns++;
    talk.workedMs += performance.now() - began;
    talk.sitting = talk.turn = undefined;
    if (reply instanceof OverCeiling) endRun(course, failure("money", reply));
    else if (reply instanceof ModelFailure) endRound(course, round, failure("model", reply));
    else hear(course, talk, reply, { key, messages: request.messages });
  });
}

function hear(course: Course, talk: Talk, reply: TurnReply, { key, messages }: NonNullable<Talk["sitting"]>): void {
  const { text, calls, native } = reply;
  const round = activeRound(course);
  talk.silentTurns = calls.length === 0 ? talk.silentTurns + 1 : 0;
  if (calls.length === 0) record(course, round, { kind: "wrote", text });
  else {
    talk.sitting = { key, messages: [...messages, { role: "assistant", text, calls, native }] };
    talk.turn = { round: round.number, moves: calls, startedAt: [] };
  }
}

function finalFailure(error: unknown): ModelFailure {
  if (error instanceof OverCeiling && error.ceiling === "run") return error;
  if (error instanceof ModelFailure && FINAL_FAILURES.includes(error.kind)) return error;
  throw error;
}

function limitReached(course: Course, talk: Talk, limits: typeof LIMITS): FailureCause | undefined {
  const { turns, moves, fruitless } = usedBy(course, talk);
  if (moves >= limits.moves) return "calls";
  if (turns >= limits.turns) return "turns";
  return wasFruitless(course, talk) && fruitless + 1 >= limits.fruitlessTurns ? "stuck" : undefined;
}

function wasFruitless({ state }: Course, { turn }: Talk): boolean {
  const isIdle = (event: RunEvent): boolean => isSetback(event) || event.kind === "call" || event.kind === "unsure";
  return turn !== undefined && state.events.slice(turn.startedAt[0]).every(isIdle);
}

/** What is used between two rounds is counted afresh each time, so that a long batch is no nearer its limits. */
function usedBy(course: Course, { used }: Talk): Talk["used"][number] {
  const { number, repeating } = activeRound(course);
  const key = repeating ? -course.state.rounds.length : number;
  used[key] ??= { turns: 0, moves: 0, fruitless: 0 };
  return used[key];
}

function failure(cause: FailureCause, error?: ModelFailure): Ending {
  return { kind: "failed", cause, ...(error && { failure: error.kind, detail: error.message }) };
}
