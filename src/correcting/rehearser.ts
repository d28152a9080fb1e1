import { randomBytes } from "node:crypto";
import pLimit from "p-limit";
import { type Model, ModelFailure } from "../model/model.ts";
import type { Case } from "../rehearsal/case.ts";
import { Memory } from "../rehearsal/memory.ts";
import { sharedPatience } from "../rehearsal/patience.ts";
import type { Rehearsal } from "../rehearsal/rehearsal.ts";
import { rehearse } from "../rehearsal/rehearse.ts";
import type { Spec } from "../spec/spec.ts";
import type { Account } from "../spend/ledger.ts";
import type { Place } from "../store/content.ts";

const AT_ONCE = 8;
const MAX_FAILURES_IN_A_ROW = 5;

export interface Rehearser {
  model: Model;
  /** From the replies kept at `place` as far as they go, unless `afresh`. Rejects if the model is unavailable. */
  run(spec: Spec, one: Case, place: Place, afresh?: boolean): Promise<Rehearsal>;
}

/** All that it runs is held to one simulation's ceiling. */
export function rehearserFor(agent: string, modelFor: (account: Account) => Model): Rehearser {
  const simulation = `test-${randomBytes(4).toString("hex")}`;
  const [limit, patient] = [pLimit(AT_ONCE), sharedPatience(AT_ONCE)];
  const memory = new Memory({ id: simulation, agent });
  let runs = 0;
  let failures: ModelFailure[] = [];

  function modelForRun(): Model {
    const model = patient(modelFor({ agent, simulation, run: `${simulation}/${++runs}` }));
    const act: Model["act"] = async (request, signal) => {
      // Cases whose replies are all kept still run when the model has been given up on.
      if (failures.length >= MAX_FAILURES_IN_A_ROW) throw failures.at(-1);
      try {
        const reply = await model.act(request, signal);
        failures = [];
        return reply;
      } catch (error) {
        if (error instanceof ModelFailure && !error.usage) failures.push(error);
        throw error;
      }
    };
    return { ...model, act };
  }

  return {
    model: modelFor({ agent, simulation }),
    run: (spec, one, place, afresh) =>
      limit(() =>
        rehearse({
          ...{ spec, case: one, place, afresh, model: modelForRun() },
          // A person's answer from elsewhere would carry a run past the point at which the author judged it.
          fill: (gap) => (gap.kind === "tool" ? memory.recall(one, gap) : undefined),
        }),
      ),
  };
}
