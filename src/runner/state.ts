import type { CallOutcome } from "../gate/call.ts";
import type { Cause } from "../gate/judge.ts";
import type { Message, ToolCall } from "../model/turn.ts";
import type { Ending, ExceptionRef, Facts, RunEvent, Wait } from "./events.ts";

/** A run, as plain JSON. It means something only beside the specification that it began with. */
export interface RunState {
  /** The occurrence or the case, or the requester's first message. */
  input: string;
  /** Round 0 is everything outside the repeat. A round's number is its place here. */
  rounds: Round[];
  /** The round that the next move applies to. */
  active: number;
  calls: CallRecord[];
  events: RunEvent[];
  requesterGone?: true;
  /** How round 0 ended, set once every round has. Each round has an ending of its own. */
  ending?: Ending;
  /** Only a run that our own model drives has this. */
  talk?: Talk;
}

export interface Round {
  number: number;
  item?: string;
  step: string;
  /** Round 0 at the repeat: beginning rounds, or waiting for the last of them to end. */
  repeating?: "open" | "closed";
  done: string[];
  facts: Facts;
  visit: Visit;
  wait?: Wait;
  /** A call with a yes, and the lookups to make again before it is judged anew. */
  release?: { call: number; refresh: number[] };
  ending?: Ending;
}

/** What a round has done at its present step. */
export interface Visit {
  /** Whether the step may be finished: a tool of its own succeeded, or it needs none. */
  earned: boolean;
  retries: number;
  /** The exceptions that it has carried on from. */
  continued: string[];
  raised?: { ref: ExceptionRef; spent: string[]; note?: string };
}

export interface CallRecord {
  /** Its place in `calls`, and so the same when a run is resumed. */
  id: number;
  round: number;
  tool: string;
  args: unknown;
  outcome: CallOutcome;
  /** The place of its latest event: its result, once it has one. */
  at: number;
  /** What people were shown and said yes to. */
  waived: Cause[];
  refresh?: true;
}

export interface Talk {
  /** The exchange with the model since its step or its tools last changed. */
  sitting?: { key: string; messages: Message[] };
  /** The last turn of the model: the round that it is meant for, and the first event of each move made so far. */
  turn?: { round: number; moves: ToolCall[]; startedAt: number[] };
  /** By round, and under a negative number for each gap between rounds. */
  used: Record<number, { turns: number; moves: number; fruitless: number }>;
  silentTurns: number;
  /** Time spent on the model and on tools, but not on waiting for people. */
  workedMs: number;
}
