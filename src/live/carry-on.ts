import { describeToolChanges, stopsCalls } from "../catalogue/changes.ts";
import type { Toolbox } from "../catalogue/toolbox.ts";
import { explainFailure } from "../model/failure-words.ts";
import { isRefusal, type Model, ModelFailure } from "../model/model.ts";
import { EXIT, Problem } from "../problem.ts";
import { waitsOf } from "../runner/course.ts";
import { Driver } from "../runner/driver.ts";
import type { Decision } from "../runner/events.ts";
import { driveRun } from "../runner/loop.ts";
import type { World } from "../runner/world.ts";
import type { Spec } from "../spec/spec.ts";
import { itemAt, replyTo } from "../store/inbox.ts";
import { checkMayAct, type Pinned } from "../store/stages.ts";
import { speaker } from "../wording/wording.ts";
import type { OwnedRun } from "./owned-run.ts";
import { liveWorld, type Surroundings } from "./world.ts";

export interface Means extends Surroundings {
  /** Opened only if there is a move to make, so that an approved call needs no model. */
  model(): Promise<Model>;
  signal: AbortSignal;
  /** Called after each transition. */
  onProgress(): void;
  /** Keeps a parked run until someone replies. Without it, a parked run is left. */
  stay?(): Promise<void>;
}

/** Takes a run as far as it can go, and lets go of it. A host's run gets its approved calls, and no move of ours. */
export async function carryOn(run: OwnedRun, means: Means): Promise<void> {
  const { toolbox, signal } = means;
  const { course, row } = run;
  const world = watched(liveWorld(run, means), means.onProgress);
  try {
    do {
      // A server that is down would fail the call, and so use up its approval.
      if (hasApprovedCall(run)) await toolChanges(toolbox, course.spec);
      await new Driver(course, world, signal).catchUp();
      if (row.driver === "model" && row.status === "going") await drive(run, world, means);
      if (row.status === "parked") await means.stay?.();
    } while (!run.leave());
  } finally {
    run.drop();
  }
}

/** Before a run begins, so that it never gets halfway to a tool that it cannot call. */
export async function checkTools(toolbox: Toolbox, { agent, spec }: Pinned): Promise<void> {
  const changed = await toolChanges(toolbox, spec);
  if (changed.length === 0) return;
  const say = speaker(spec.language, "running");
  const cause = [say("changed", { name: spec.name }), ...changed].join("\n  ");
  throw new Problem(cause, say("changed.next", { agent }), EXIT.unavailable);
}

async function drive(run: OwnedRun, world: World, means: Means): Promise<void> {
  const { spec, state } = run.course;
  checkMayAct(run.pinned);
  const [model] = await Promise.all([means.model(), toolChanges(means.toolbox, spec)]);
  await driveRun({ spec, state, model, world, signal: means.signal }).catch((error) => {
    if (!(error instanceof ModelFailure)) throw error;
    const code = isRefusal(error) ? EXIT.overCeiling : EXIT.unavailable;
    throw new Problem(explainFailure(error, model, spec.language), "", code);
  });
}

/** Starts every server that the agent needs, and throws if one cannot be reached. A line for each changed tool. */
async function toolChanges(toolbox: Toolbox, { tools }: Spec): Promise<string[]> {
  const lines = tools.map(async (tool) => {
    const changes = await toolbox.changes(tool);
    return stopsCalls(changes) ? [`${tool.name}: ${describeToolChanges(changes)}.`] : [];
  });
  return (await Promise.all(lines)).flat();
}

function hasApprovedCall({ course, row }: OwnedRun): boolean {
  const items = waitsOf(course).flatMap((wait) => itemAt(row.id, wait.id) ?? []);
  return course.state.rounds.some((round) => round.release) || items.some((it) => replyTo<Decision>(it)?.approved);
}

function watched(world: World, onProgress: () => void): World {
  return {
    ...world,
    commit(state, change) {
      const result = world.commit(state, change);
      onProgress();
      return result;
    },
  };
}
