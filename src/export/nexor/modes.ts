import { repeatedRange } from "../../readback/steps.ts";
import { stepsOf } from "../../spec/elements.ts";
import type { Spec } from "../../spec/spec.ts";
import { branchesOf, placeSkippedTo } from "../flow.ts";
import type { Values } from "../needs.ts";

/** A stretch of steps with one intent and one tone, which Nexor runs as a workflow of its own. */
export interface Mode {
  ref: string;
  number: number;
  /** The index of its first step, and of the one after its last. */
  start: number;
  end: number;
}

/** The steps at which a mode may begin. A transfer always lands on a mode's start, so no repeat or skip may cross one. */
export function possibleStarts(spec: Spec): number[] {
  const skips = branchesOf(spec)
    .filter(({ exception }) => exception.then === "skip")
    .map((branch) => ({ first: branch.from[0] ?? 0, target: placeSkippedTo(spec, branch) }));
  const [from, through] = repeatedRange(spec);
  const isCrossed = (index: number): boolean =>
    (from < index && index <= through) ||
    skips.some(({ first, target }) => target !== "round" && first < index && index < target);
  return [...spec.steps.keys()].filter((index) => index > 0 && !isCrossed(index));
}

export function modesOf(spec: Spec, values: Values): Mode[] {
  const chosen = values.modes?.split(",") ?? [];
  const steps = stepsOf(spec);
  const starts = [...steps.entries()].flatMap(([index, { id }]) => (index === 0 || chosen.includes(id) ? [index] : []));
  return starts.map((start, index) => ({
    ref: `mode_${index + 1}`,
    number: index + 1,
    start,
    end: starts[index + 1] ?? steps.length,
  }));
}

/** The name of the value that holds a mode's tone. It follows the step, so that it outlasts another split. */
export function toneKey(spec: Spec, { start }: Mode): string {
  return `tone-${stepsOf(spec)[start]?.id}`;
}
