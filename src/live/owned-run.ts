import type { Tallies } from "../gate/tallies.ts";
import { EXIT, Problem } from "../problem.ts";
import { callsInFlight } from "../runner/calls.ts";
import { type Course, courseOf, isReady } from "../runner/course.ts";
import type { Ending } from "../runner/events.ts";
import { startRun } from "../runner/flow.ts";
import type { RunState } from "../runner/state.ts";
import type { Spec } from "../spec/spec.ts";
import { loadVersion } from "../store/agents.ts";
import { ContentErased } from "../store/content.ts";
import { transaction } from "../store/database.ts";
import { hasReplies } from "../store/inbox.ts";
import { keyedHasher } from "../store/keyed-hash.ts";
import { isAlive, thisProcess } from "../store/processes.ts";
import { Journal, readRun } from "../store/run-journal.ts";
import { addRun, placeOfRun, type RunRow, runOfOccurrence, runWith, saveProgress, setOwner } from "../store/runs.ts";
import type { Pinned } from "../store/stages.ts";
import { appendTrail, id } from "../store/trail.ts";
import { factsOfRun, fileEvents } from "./filing.ts";
import { liveTallies } from "./tallies.ts";

const SETBACKS = ["failed", "handedOver", "stopped", "rejected"] as const;

export interface Beginning extends Pinned, Pick<RunRow, "driver"> {
  input: string;
  /** The sender's id for what came in. A second delivery under it begins nothing. */
  occurrence?: string;
}

/** A saved run that this process alone may change, until it leaves it or dies. */
export class OwnedRun {
  readonly course: Course;
  readonly pinned: Pinned;
  private readonly journal: Journal;
  private isSpoilt = false;

  private constructor(
    readonly row: RunRow,
    spec: Spec,
    state: RunState,
  ) {
    this.course = courseOf(spec, state);
    this.pinned = { agent: row.agent, version: row.version, spec };
    this.journal = new Journal(row, state);
  }

  /** A new run, or else the earlier one that has this occurrence id. */
  static begin({ agent, version, spec, driver, input, occurrence }: Beginning): OwnedRun | { earlier: RunRow } {
    const owner = thisProcess();
    return transaction(() => {
      const earlier = earlierRun(agent, occurrence);
      if (earlier) return { earlier };
      const row = addRun(
        { agent, version, driver, owner },
        occurrence === undefined ? null : keyedHasher()(agent, occurrence),
      );
      appendTrail("run", { ...factsOfRun(row), version: id(row.version), driver: id(row.driver) });
      const run = new OwnedRun(row, spec, startRun(spec, input));
      run.commit(() => {});
      return run;
    }, "quick");
  }

  /** Undefined while a living process has it, this one included. That process takes in any reply before it leaves. */
  static take(runId: string): OwnedRun | undefined {
    const owner = thisProcess();
    return transaction(() => {
      const row = runWith(runId);
      if (isOwned(row)) return undefined;
      const { spec, state } = loadRun(row);
      setOwner(row.id, owner);
      return new OwnedRun({ ...row, owner }, spec, state);
    }, "quick");
  }

  /** One transition, with all that follows from it, or none of it. After a throw, `drop` the run and take it afresh. */
  commit<T>(change: (tallies: Tallies) => T): T {
    const { row, course } = this;
    if (this.isSpoilt) throw this.lost();
    this.isSpoilt = true;
    const result = transaction(() => {
      const changed = change(liveTallies(row, course));
      const { events, from } = this.journal.append();
      Object.assign(row, { status: statusOf(course), ending: worstEnding(course.state)?.kind ?? null });
      if (!saveProgress(row)) throw this.lost();
      fileEvents(row, course, events, from);
      return changed;
    }, "quick");
    this.isSpoilt = false;
    return result;
  }

  /** A commit outlives kill -9. After this, every commit so far outlives a power cut too. */
  flush(): void {
    // Rewriting a row as it is would touch no page, and so sync nothing.
    transaction(() => this.commit(() => {}));
  }

  /** Lets go, unless a reply has come that nobody else would act on: then catch up, and leave again. */
  leave(): boolean {
    return transaction(() => {
      if (hasReplies(this.row.id)) return false;
      this.drop();
      return true;
    });
  }

  /** Lets go whatever is left to do, as dying would. */
  drop(): void {
    if (this.row.owner !== null) setOwner(this.row.id, null);
    this.row.owner = null;
  }

  private lost(): Problem {
    const next = `Run \`sayback runs ${this.row.id}\` to see where it stands.`;
    return new Problem(`This process no longer has the run ${this.row.id}.`, next, EXIT.unavailable);
  }
}

export function earlierRun(agent: string, occurrence: string | undefined): RunRow | undefined {
  return occurrence === undefined ? undefined : runOfOccurrence(keyedHasher()(agent, occurrence));
}

/** A run as it was last saved, beside the version that it began with. For reading: it takes nothing. */
export function loadRun(row: RunRow): Course {
  const state = readRun(row);
  if (!state) throw new ContentErased(placeOfRun(row));
  return courseOf(loadVersion(row.agent, row.version), state);
}

export function isOwned({ owner }: RunRow): boolean {
  return owner !== null && isAlive(owner);
}

/** A batch is not simply done if one of its rounds was not. */
export function worstEnding({ ending, rounds }: RunState): Ending | undefined {
  const worse = SETBACKS.flatMap((kind) =>
    rounds.flatMap((round) => (round.ending?.kind === kind ? round.ending : [])),
  );
  return ending && (worse[0] ?? ending);
}

function statusOf(course: Course): RunRow["status"] {
  const { ending, rounds, talk } = course.state;
  if (ending) return "ended";
  if (rounds.some((round) => round.release) || callsInFlight(course).length > 0) return "acting";
  const hasMoves = talk?.turn !== undefined && talk.turn.startedAt.length < talk.turn.moves.length;
  return hasMoves || rounds.some((round) => isReady(course, round)) ? "going" : "parked";
}
