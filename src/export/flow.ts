import { isRepeated, repeatedRange } from "../readback/steps.ts";
import { stepIndex, stepsOf } from "../spec/elements.ts";
import type { Scalar } from "../spec/guard.ts";
import type { Exception, Fact, Outcome, Spec, Step } from "../spec/spec.ts";
import { fold } from "../text/fold.ts";

const ENDINGS = ["stop", "finish", "handover"] as const satisfies Outcome[];

export type Ending = (typeof ENDINGS)[number];

/** Where a run goes next: a step's index (one past the last when they are all done), or the end of a round. */
export type Place = number | "round";

/** An exception, and the steps at which it may be raised to the same effect. */
export interface Branch {
  /** Unique in the job, and safe in an identifier. */
  key: string;
  exception: Exception;
  /** The index of its step, unless it may arise at any. */
  own?: number;
  from: number[];
  inRound: boolean;
}

export function isEnding(outcome: Outcome): outcome is Ending {
  return (ENDINGS as readonly Outcome[]).includes(outcome);
}

export function placeAfter(spec: Spec, index: number): Place {
  return index === repeatedRange(spec)[1] ? "round" : index + 1;
}

/** Where a skip lands. From inside a round it goes no further than the round's end. */
export function placeSkippedTo(spec: Spec, { exception, inRound }: Branch): Place {
  const index = stepIndex(spec.steps, exception.to);
  return inRound && index > repeatedRange(spec)[1] ? "round" : index;
}

export function branchesOf(spec: Spec): Branch[] {
  const steps = stepsOf(spec);
  const own = steps.flatMap(({ exceptions = [] }, index) =>
    exceptions.map((exception, place) => ({
      key: `step_${index + 1}_exception_${place + 1}`,
      exception,
      own: index,
      from: [index],
      inRound: isRepeated(spec, index),
    })),
  );
  const anywhere = spec.exceptions.flatMap((exception, place) => {
    // A run only moves forward.
    const limit = exception.then === "skip" ? stepIndex(steps, exception.to) : steps.length;
    return [false, true].map((inRound) => ({
      key: `${inRound ? "case" : "any"}_exception_${place + 1}`,
      exception,
      from: [...steps.keys()].filter((index) => index < limit && isRepeated(spec, index) === inRound),
      inRound,
    }));
  });
  return [...own, ...anywhere.filter(({ from }) => from.length > 0)];
}

export function factsOf(spec: Spec): Fact[] {
  const facts = spec.steps.flatMap(({ finds = [] }) => finds);
  return [...new Map(facts.map((fact) => [fact.key, fact])).values()];
}

/** A fact that has a few possible values, and those for which a step is done. */
export interface Choice {
  fact: Fact;
  values: Scalar[];
  chosen: Scalar[];
}

/** What a step's `onlyIf` comes to, if it only picks among the values of one fact. */
export function choiceOf(spec: Spec, { onlyIf = [] }: Step): Choice | undefined {
  const [condition, ...others] = onlyIf;
  const isTested = ({ key }: Fact): boolean => key === condition?.fact;
  const fact = condition && spec.steps.findLast(({ finds }) => finds?.some(isTested))?.finds?.findLast(isTested);
  const values = fact?.type === "boolean" ? [true, false] : fact?.type === "enum" ? [...new Set(fact.values)] : [];
  if (!condition || !fact || others.length > 0 || values.length < 2) return undefined;
  const { op, not = false, value } = condition;
  if (op !== "=" && op !== "!=" && op !== "in") return undefined;
  const named = [value].flat().map((it) => fold(String(it)));
  const isInverted = (op === "!=") !== not;
  return { fact, values, chosen: values.filter((it) => named.includes(fold(String(it))) !== isInverted) };
}
