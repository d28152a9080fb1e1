import type { Exception, Job, Step } from "../spec/spec.ts";

/** An exception with the id of its step: undefined for any step, and null for one that has yet to be placed. */
export type Anchored = Exception & { step?: string | null };

export function anchoredExceptions(job: Job, unanchored: Exception[]): Anchored[] {
  return [
    ...job.steps.flatMap((step) => (step.exceptions ?? []).map((exception) => ({ ...exception, step: step.id }))),
    ...job.exceptions,
    ...unanchored.map((exception) => ({ ...exception, step: null })),
  ];
}

/** Hangs each exception on its step. One whose step, or whose step to skip to, is not there comes back unanchored. */
export function anchor(job: Job, anchored: Anchored[]): { job: Job; unanchored: Exception[] } {
  const ids = job.steps.map((step) => step.id);
  const fits = ({ step, then, to }: Anchored): boolean =>
    step !== null &&
    (step === undefined || ids.includes(step)) &&
    (then !== "skip" || ids.indexOf(to ?? "") > ids.indexOf(step ?? ""));
  const bare = ({ step: _, ...exception }: Anchored): Exception => exception;
  const at = (id?: string): Exception[] => anchored.filter((it) => fits(it) && it.step === id).map(bare);
  const steps = job.steps.map((step): Step => {
    const exceptions = at(step.id);
    return { ...step, exceptions: exceptions.length > 0 ? exceptions : undefined };
  });
  return { job: { ...job, steps, exceptions: at(undefined) }, unanchored: anchored.filter((it) => !fits(it)).map(bare) };
}
