import type { Model, Usage } from "../model/model.ts";
import { courseOf } from "../runner/course.ts";
import { startRun } from "../runner/flow.ts";
import { driveRun } from "../runner/loop.ts";
import type { Spec } from "../spec/spec.ts";
import { fromMicros } from "../spend/money.ts";
import { costOf, type Price } from "../spend/prices.ts";
import type { Case } from "./case.ts";
import { type Keeping, withKeptReplies } from "./kept-replies.ts";
import { type Filling, PlayedWorld } from "./played-world.ts";
import type { Gap, Rehearsal } from "./rehearsal.ts";

export interface RehearseOptions extends Keeping {
  spec: Spec;
  case: Case;
  model: Model;
  price?: Price;
  /** Asked for whatever the case lacks, before that is taken as lacking. */
  fill?: (gap: Gap) => Filling | undefined;
  signal?: AbortSignal;
}

/**
 * Runs one case as a fully Autonomous agent would, with no real tool. It rejects if the model is unavailable or the
 * simulation's ceiling is reached; calling it again then goes on from the replies that were kept.
 */
export async function rehearse(options: RehearseOptions): Promise<Rehearsal> {
  const { spec, price, signal } = options;
  const state = startRun(spec, options.case.input);
  const world = new PlayedWorld(courseOf(spec, state), options.case, options.fill);
  let [turns, freshTurns, micros] = [0, 0, 0];
  const model = withKeptReplies(options.model, options, (usage: Usage, isFresh: boolean) => {
    turns++;
    freshTurns += Number(isFresh);
    micros += price ? costOf(price, usage) : 0;
  });
  await driveRun({ spec, state, model, world, signal });
  const cost = price && fromMicros(micros, price.currency);
  return {
    events: state.events,
    ending: state.ending,
    gaps: world.gaps(),
    assumed: world.assumed,
    cost,
    turns,
    freshTurns,
  };
}
