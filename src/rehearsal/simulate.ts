import { type FailureKind, type Model, ModelFailure } from "../model/model.ts";
import type { Spec } from "../spec/spec.ts";
import type { Account } from "../spend/ledger.ts";
import type { Price } from "../spend/prices.ts";
import { ContentErased } from "../store/content.ts";
import { transaction } from "../store/database.ts";
import {
  caseNumbers,
  casePlace,
  readCase,
  readResult,
  type Simulation,
  saveCase,
  saveResult,
} from "../store/simulations.ts";
import type { Memory } from "./memory.ts";
import { sharedPatience } from "./patience.ts";
import { type Filling, filledWith } from "./played-world.ts";
import type { Gap } from "./rehearsal.ts";
import { rehearse } from "./rehearse.ts";

export interface Sitting {
  simulation: Simulation;
  spec: Spec;
  modelFor: (account: Account) => Model;
  price?: Price;
  memory: Memory;
  concurrency: number;
}

/** These may be one case's bad luck, so the others go on, until this many in a row say otherwise. */
const PASSING: FailureKind[] = ["serverError", "timeout", "rejected"];
const MAX_FAILURES_IN_A_ROW = 5;
/** More cases than requests, so that the next request is ready when a reply comes. */
const CASES_A_REQUEST = 2;

/** The cases with no result yet, and those that lacked something that the author has since supplied. */
export function casesToRun({ simulation, memory }: Pick<Sitting, "simulation" | "memory">): number[] {
  return caseNumbers(simulation).filter((number) => {
    const result = readResult(simulation, number);
    if (result.state !== "kept") return result.state === "absent";
    const one = readCase(simulation, number);
    return one.state === "kept" && result.value.gaps.some((gap) => memory.recall(one.value, gap));
  });
}

/** Saves each result as it comes. Returns the failure that left some case without one, if any did. */
export async function runCases(
  sitting: Sitting,
  numbers: number[],
  onCase: () => void,
  signal?: AbortSignal,
): Promise<ModelFailure | undefined> {
  const patient = sharedPatience(sitting.concurrency);
  const queue = numbers.values();
  let failure: ModelFailure | undefined;
  let inARow = 0;
  let isStopped = false;

  async function work(): Promise<void> {
    for (const number of queue) {
      if (isStopped) return;
      try {
        await runCase(sitting, number, patient, signal);
        inARow = 0;
      } catch (error) {
        if (error instanceof ModelFailure) {
          if (!isStopped) failure = error;
          isStopped ||= !PASSING.includes(error.kind) || ++inARow >= MAX_FAILURES_IN_A_ROW;
        } else if (!(error instanceof ContentErased)) {
          isStopped = true;
          throw error;
        }
      }
      onCase();
    }
  }

  // Requests that are already paid for are waited for, so that their replies are kept.
  const workers = await Promise.allSettled(Array.from({ length: sitting.concurrency * CASES_A_REQUEST }, work));
  for (const worker of workers) if (worker.status === "rejected") throw worker.reason;
  return failure;
}

async function runCase(
  { simulation, spec, modelFor, price, memory }: Sitting,
  number: number,
  patient: (model: Model) => Model,
  signal?: AbortSignal,
): Promise<void> {
  const kept = readCase(simulation, number);
  if (kept.state !== "kept") return;
  let one = kept.value;
  const fill = (gap: Gap): Filling | undefined => {
    const filling = memory.recall(one, gap);
    if (filling) one = filledWith(one, filling);
    return filling;
  };
  const { id, agent } = simulation;
  const model = patient(modelFor({ agent, simulation: id, run: `${id}/${number}` }));
  // A signal of its own, since Node warns when more than ten listeners share one.
  const own = signal && AbortSignal.any([signal]);
  const result = await rehearse({
    spec,
    case: one,
    model,
    price,
    place: casePlace(simulation, number),
    fill,
    signal: own,
  });
  transaction(() => {
    if (one !== kept.value) saveCase(simulation, number, one);
    saveResult(simulation, number, result);
  }, "quick");
}
