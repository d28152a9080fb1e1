import { allExceptions, allRules, stepsOf } from "./elements.ts";
import { prerequisites } from "./guard.ts";
import type { Exception, Spec } from "./spec.ts";

/** Where a run is. */
export interface Position {
  step: string;
  /** The ids of the steps that it has done. A skipped step is not among them. */
  done: readonly string[];
  /** The exception that it has raised at this step, and those of its tools that have had their one success. */
  raised?: { exception: Exception; spent: readonly string[] };
}

export function openTools(spec: Spec, { step, done, raised }: Position): Set<string> {
  const steps = stepsOf(spec);
  const current = steps.find(({ id }) => id === step);
  if (!current) return new Set();
  const readOnly = new Set(spec.tools.filter((tool) => tool.effect === "read").map((tool) => tool.name));
  const isDone = new Set(done);
  const lookups = [
    ...steps.filter(({ id }) => isDone.has(id)).flatMap(({ reaches }) => reaches),
    ...allRules(spec).flatMap(({ guard }) => (guard ? prerequisites(guard).flat() : [])),
  ];
  // Raising an exception commits the run to it, so the step's own tools close.
  const own = raised
    ? (raised.exception.reaches ?? []).filter((name) => !raised.spent.includes(name))
    : current.reaches;
  return new Set([...own, ...lookups.filter((name) => readOnly.has(name))]);
}

/** The tools that are open at some point of some run. */
export function everOpenTools(spec: Spec): Set<string> {
  const steps = stepsOf(spec);
  return new Set([
    ...openTools(spec, { step: steps[0]?.id ?? "", done: [] }),
    ...[...steps, ...allExceptions(spec)].flatMap(({ reaches }) => reaches ?? []),
  ]);
}
