import type { Window } from "../spec/guard.ts";

/** An argument of the call, or a field (or the whole) of what one of these tools gave. */
export type Source = { arg: string } | { result: string[]; field?: string };

/** Why the gate cannot say whether part of a guard holds. */
export type Doubt =
  | { kind: "notLookedUp" | "stale"; tools: string[]; same: string[] }
  | { kind: "unknownResult" | "conflictingResults"; tools: string[] }
  | { kind: "absent" | "wrongType" | "ambiguous" | "tooMany"; source: Source }
  | { kind: "unknownTally" | "negativeAmounts"; within: Window };

/** Holds, fails, or cannot be told for these reasons. */
export type Truth = boolean | Doubt[];

export function isLookup(doubt: Doubt): boolean {
  return doubt.kind === "notLookedUp" || doubt.kind === "stale";
}

/** One item that holds settles it, whatever is in doubt about the others. */
export function any<T>(items: readonly T[], test: (item: T) => Truth): Truth {
  return settledBy(true, items, test);
}

/** One item that fails settles it, whatever is in doubt about the others. */
export function all<T>(items: readonly T[], test: (item: T) => Truth): Truth {
  return settledBy(false, items, test);
}

function settledBy<T>(decisive: boolean, items: readonly T[], test: (item: T) => Truth): Truth {
  let doubts: Map<string, Doubt> | undefined;
  for (const item of items) {
    const truth = test(item);
    if (truth === decisive) return decisive;
    if (typeof truth === "boolean") continue;
    doubts ??= new Map();
    for (const doubt of truth) doubts.set(JSON.stringify(doubt), doubt);
  }
  return doubts ? [...doubts.values()] : !decisive;
}
