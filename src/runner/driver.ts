import type { Args } from "../gate/call.ts";
import type { ToolCall } from "../model/turn.ts";
import { callsInFlight, recoverCalls, releaseNext, settleCall } from "./calls.ts";
import { activeRound, type Course, isReady, waitsOf } from "./course.ts";
import type { Answer, RunEvent, Wait } from "./events.ts";
import { applyMove } from "./moves.ts";
import { answerWait, decideHold } from "./people.ts";
import type { CallRecord } from "./state.ts";
import type { Standing, World } from "./world.ts";

/** Plays moves out in a world, whoever's model makes them. A run has one driver at a time, doing one thing at a time. */
export class Driver {
  /** How many events there were when each wait was last put to the world. */
  private readonly asked = new Map<number, number>();

  /** Whatever an earlier driver left in flight is settled as unknown. */
  constructor(
    readonly course: Course,
    private readonly world: World,
    private readonly signal?: AbortSignal,
  ) {
    if (callsInFlight(course).length > 0) this.commit(() => recoverCalls(course));
  }

  commit<T>(change: (standing: Standing) => T): T {
    return this.world.commit(this.course.state, change);
  }

  /** Makes a move and all that follows from it without the agent, and returns the events. */
  async move(move: ToolCall): Promise<RunEvent[]> {
    const { events } = this.course.state;
    const from = events.length;
    await this.dispatch((standing) => applyMove(this.course, move, standing));
    for (const event of events.slice(from)) if (event.kind === "said") this.world.tell(event.text);
    await this.catchUp();
    return events.slice(from);
  }

  /** Collects people's answers and makes approved calls. With `again`, asks even where nothing has happened since. */
  async catchUp(again = false): Promise<void> {
    const { course } = this;
    if (again) this.asked.clear();
    for (;;) {
      const released = course.state.rounds.find((round) => round.release);
      const wait = waitsOf(course).find((it) => this.isWorthAsking(it));
      if (released) await this.dispatch((standing) => releaseNext(course, released, standing));
      else if (wait) await this.consult(wait);
      else return;
    }
  }

  /** A wait is put once, and again before the run parks, in case it was answered while other rounds went on. */
  private isWorthAsking({ id }: Wait): boolean {
    const { course } = this;
    const askedAt = this.asked.get(id);
    return askedAt === undefined || (askedAt < course.state.events.length && !isReady(course, activeRound(course)));
  }

  private async dispatch(change: (standing: Standing) => CallRecord | undefined): Promise<void> {
    // Before the call is recorded: stopping between that and sending it would leave its outcome in doubt.
    this.signal?.throwIfAborted();
    const call = this.commit(change);
    if (!call) return;
    const { id, round, tool, args } = call;
    const began = performance.now();
    const outcome = await this.world.call({ id, round, tool, args: structuredClone(args) as Args }, this.signal);
    this.commit(() => {
      const { talk } = this.course.state;
      if (talk) talk.workedMs += performance.now() - began;
      settleCall(this.course, id, outcome);
    });
  }

  private async consult(wait: Wait): Promise<void> {
    this.asked.set(wait.id, this.course.state.events.length);
    if (wait.kind === "hold") {
      const decision = await this.world.decide(wait);
      if (decision) this.commit(() => decideHold(this.course, wait.id, decision));
    } else {
      const answer = await this.answerTo(wait);
      if (answer) this.commit(() => answerWait(this.course, wait.id, answer));
    }
  }

  private answerTo(wait: Exclude<Wait, { kind: "hold" }>): Promise<Answer | undefined> {
    if (wait.kind === "question") return this.world.ask(wait);
    return wait.kind === "task" ? this.world.personStep(wait) : this.world.nextMessage(wait);
  }
}
