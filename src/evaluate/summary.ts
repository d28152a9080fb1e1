import { CHECK_KINDS, type Check } from "./check.ts";
import type { Score } from "./score.ts";

export interface Marked extends Score {
  id: string;
  /** The checklist counts as one. */
  followUps: number;
}

export interface Summary {
  interviews: number;
  checks: number;
  errors: number;
  byKind: { kind: Check["kind"]; passed: number; of: number }[];
  forbidden: Score["forbidden"];
  invented: number;
  medianFollowUps: number;
  good: boolean;
  verdict: string;
}

/** About one miss in an interview, which an author can be expected to notice in the read-back. */
const MAX_ERROR_RATE = 0.03;
const MAX_MEDIAN_FOLLOW_UPS = 2;

export function summarise(marked: Marked[]): Summary {
  const checks = marked.flatMap((each) => each.checks);
  const total = (part: (each: Marked) => number): number => marked.reduce((sum, each) => sum + part(each), 0);
  const counts = {
    interviews: marked.length,
    checks: checks.length,
    errors: checks.filter((check) => !check.passed).length,
    byKind: CHECK_KINDS.flatMap((kind) => {
      const own = checks.filter((check) => check.kind === kind);
      return own.length > 0 ? { kind, passed: own.filter((check) => check.passed).length, of: own.length } : [];
    }),
    forbidden: {
      probes: total((each) => each.forbidden.probes),
      allowed: total((each) => each.forbidden.allowed),
      unquestioned: total((each) => each.forbidden.unquestioned),
    },
    invented: total((each) => each.invented.length),
    medianFollowUps: median(marked.map((each) => each.followUps)),
  };
  const errors = `${counts.errors} of ${counts.checks} checks missed`;
  const faults = [
    counts.forbidden.unquestioned > 0 && `${counts.forbidden.unquestioned} forbidden calls allowed with no question`,
    counts.invented > 0 && `${counts.invented} quotes or tools invented`,
    counts.errors > counts.checks * MAX_ERROR_RATE && errors,
    counts.medianFollowUps > MAX_MEDIAN_FOLLOW_UPS && `${counts.medianFollowUps} follow-ups at the median`,
  ].filter(Boolean);
  const verdict =
    faults.length > 0
      ? `Not good enough for authors: ${faults.join(", ")}.`
      : `Good enough for authors: ${errors}, no forbidden call unquestioned.`;
  return { ...counts, good: faults.length === 0, verdict };
}

function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? 0) + (sorted[Math.ceil(middle)] ?? 0)) / 2;
}
