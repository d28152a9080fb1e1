import { groupedBy } from "../data/lists.ts";
import { explainFailure } from "../model/failure-words.ts";
import { ModelFailure } from "../model/model.ts";
import { specDigest } from "../spec/file.ts";
import type { Spec } from "../spec/spec.ts";
import { batteryEntries, labelOf, readRegression } from "../store/battery.ts";
import { ContentErased, type Place } from "../store/content.ts";
import { recordBattery } from "../store/evidence.ts";
import { findSimulation } from "../store/simulations.ts";
import { type Faults, faultsIn, isClean, orphansIn } from "./check.ts";
import type { Regression } from "./expectation.ts";
import { bestToBorrow, type OrderKind, withOrders } from "./orders.ts";
import type { Rehearser } from "./rehearser.ts";
import { Review, saveRetake } from "./review.ts";

/** Worst first. `unfixed` failed before as well. */
export const STATUSES = ["broke", "unfixed", "couldNotRun", "fixed", "held"] as const;

export type Status = (typeof STATUSES)[number];

export interface Trial {
  id: string;
  place: Place;
  regression: Regression;
  /** For a shipped case, which is filed with the one that it borrows. */
  order?: OrderKind;
}

export interface Battery {
  agent: string;
  trials: Trial[];
  /** The ids of the cases that have been erased. */
  retired: string[];
  through: number;
}

export interface Tried extends Trial {
  status: Status;
  /** Of its first try that did not pass. */
  faults?: Faults;
  passes: number;
}

export interface BatteryResult {
  agent: string;
  spec: Spec;
  passed: boolean;
  repeat: number;
  cases: Tried[];
  retired: string[];
  /** The model's turns that were not answered from the replies kept. */
  freshTurns: number;
}

export interface Testing {
  spec: Spec;
  approved?: Spec;
  rehearser: Rehearser;
  /** Above 1, every try is asked of the model afresh. */
  repeat?: number;
  onCase?: () => void;
}

export function loadBattery(agent: string, spec: Spec): Battery {
  const entries = batteryEntries(agent).map((entry) => ({ ...entry, content: readRegression(entry.place) }));
  const own = entries.flatMap(({ place, content }): Trial[] =>
    content.state === "kept" ? [{ id: labelOf(place), place, regression: content.value }] : [],
  );
  const lender = bestToBorrow(own);
  const shipped = lender
    ? withOrders(spec, lender.regression).map(([order, regression]) => ({
        ...lender,
        id: `orders/${order}`,
        order,
        regression,
      }))
    : [];
  const retired = entries.flatMap(({ place, content }) => (content.state === "kept" ? [] : labelOf(place)));
  return {
    agent,
    trials: [...own, ...shipped],
    retired,
    through: entries.reduce((most, { seq }) => Math.max(most, seq), 0),
  };
}

/** Runs it, and records whether this version passed. */
export async function runBattery(
  { agent, trials, retired, through }: Battery,
  testing: Testing,
): Promise<BatteryResult> {
  const { spec, approved, rehearser, repeat = 1, onCase } = testing;
  const version = specDigest(spec);
  const isApproved = approved && specDigest(approved) === version;
  let freshTurns = 0;

  async function tryOnce(under: Spec, { regression, place, order }: Trial, afresh = false): Promise<Faults> {
    const orphans = orphansIn(under, regression);
    if (orphans.length > 0) return { orphans, unmet: [] };
    try {
      const result = await rehearser.run(under, regression.case, place, afresh);
      freshTurns += result.freshTurns;
      if (under === spec && !order && place.kind === "simulation") saveRetake(place, version, result);
      return faultsIn(under, regression, result);
    } catch (error) {
      if (!(error instanceof ModelFailure)) throw error;
      return {
        orphans,
        unmet: [],
        hitch: { cause: "model", why: explainFailure(error, rehearser.model, spec.language) },
      };
    }
  }

  async function compare(trial: Trial): Promise<Tried> {
    const [before, ...tries] = await Promise.all([
      approved && !isApproved ? tryOnce(approved, trial) : undefined,
      ...Array.from({ length: repeat }, () => tryOnce(spec, trial, repeat > 1)),
    ]);
    const failed = tries.filter((faults) => !isClean(faults));
    const faults = failed.find(({ hitch }) => !hitch) ?? failed[0];
    // With no other version to go by, it stands as it did when the author last judged it.
    const passedBefore =
      before && before.hitch?.cause !== "model" ? isClean(before) : trial.regression.observed.length > 0;
    const passing = passedBefore || isApproved ? "held" : "fixed";
    const failing = faults?.hitch ? "couldNotRun" : passedBefore ? "broke" : "unfixed";
    return { ...trial, status: faults ? failing : passing, faults, passes: repeat - failed.length };
  }

  const cases: Tried[] = [];
  const erased = [...retired];
  for (const [index, tried] of (await Promise.allSettled(trials.map((it) => compare(it).finally(onCase)))).entries()) {
    if (tried.status === "fulfilled") cases.push(tried.value);
    else if (tried.reason instanceof ContentErased) erased.push(trials[index]?.id ?? "");
    else throw tried.reason;
  }
  const passed = cases.length > 0 && cases.every(({ faults }) => !faults);
  recordBattery(agent, version, passed, through);
  carryVerdicts(spec, cases);
  return { agent, spec, passed, repeat, cases, retired: erased, freshTurns };
}

/** The battery has rehearsed this version on reviewed cases, so those that held need not be reviewed again. */
function carryVerdicts(spec: Spec, cases: Tried[]): void {
  const places = cases.flatMap(({ place, faults, order }) => (faults || order ? [] : place));
  for (const alike of groupedBy(places, ({ id }) => id)) {
    const simulation = findSimulation(alike[0].id);
    if (simulation) new Review(simulation, spec).carryOver(alike.map(({ part }) => Number(part)));
  }
}
