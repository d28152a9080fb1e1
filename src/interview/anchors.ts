import { placedExceptions, withExceptions } from "../form/exception.ts";
import type { Exception, Job } from "../spec/spec.ts";

/** An exception with the id of its step: undefined for any step, and null for one that has yet to be placed. */
export type Anchored = Exception & { step?: string | null };

export function anchoredExceptions(job: Job, unanchored: Exception[]): Anchored[] {
  return [
    ...placedExceptions(job).map(({ exception, step }) => ({ ...exception, step })),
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
  const placed = anchored.filter(fits).map((it) => ({ exception: bare(it), step: it.step ?? undefined }));
  return { job: withExceptions(job, placed), unanchored: anchored.filter((it) => !fits(it)).map(bare) };
}
