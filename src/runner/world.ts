import type { Call } from "../gate/call.ts";
import type { Stage } from "../gate/judge.ts";
import type { Tallies } from "../gate/tallies.ts";
import type { Answer, Decision, Need, ToolOutcome, Wait } from "./events.ts";
import type { RunState } from "./state.ts";

/** What the gate needs from outside the run. */
export interface Standing {
  /** Asked only about a day or longer, and must count this run's calls too. `runTallies` counts those alone. */
  tallies: Tallies;
  stage(tool: string): Stage;
}

export type WaitFor<Kind extends Need["kind"]> = Extract<Wait, { kind: Kind }>;

/**
 * Everything that a run touches, real or simulated. A person's method gives undefined to park the round, and is
 * asked again about the same wait, in this process or a later one, until it answers.
 */
export interface World {
  /**
   * Makes one transition: calls `change`, which alters `run` in place, and saves the run. A live world does both in
   * one write transaction, in which it also answers `tallies` and files the new events, so that a write is judged,
   * counted and recorded as in flight at once, and before it is sent. If it throws, the run must be loaded afresh.
   */
  commit<T>(run: RunState, change: (standing: Standing) => T): T;
  /** Called at most once for an id, and keeps its own deadline. A rejection is passed on, leaving the call in flight. */
  call(call: Call & { id: number; round: number }, signal?: AbortSignal): Promise<ToolOutcome>;
  decide(hold: WaitFor<"hold">): Promise<Decision | undefined>;
  ask(question: WaitFor<"question">): Promise<Answer | undefined>;
  personStep(task: WaitFor<"task">): Promise<Answer | undefined>;
  nextMessage(wait: WaitFor<"message">): Promise<Answer | undefined>;
  /** Shows the requester what the agent says. */
  tell(text: string): void;
}
