import { slug } from "../text/fold.ts";
import type { Step } from "./spec.ts";

/** A readable id for a new step, unlike any in `taken`. */
export function newStepId(text: string, taken: Iterable<string>): string {
  const used = new Set(taken);
  const base = slug(text, 4) || "step";
  let id = base;
  for (let copy = 2; used.has(id); copy++) id = `${base}-${copy}`;
  return id;
}

type Likeness = Pick<Step, "text" | "reaches" | "said">;

/** Below this, two steps are different steps. The same tools alone reach it, as do mostly the same words. */
const SAME_STEP = 0.6;

/** Ids for `steps`, each keeping the id of the earlier step that it is a retelling of: corrections anchor to ids. */
export function stableStepIds(steps: Likeness[], earlier: Step[]): string[] {
  const pairs = steps
    .flatMap((step, index) => earlier.map((old) => ({ index, id: old.id, score: likeness(step, old) })))
    .filter((pair) => pair.score >= SAME_STEP)
    .sort((a, b) => b.score - a.score);
  const kept = new Map<number, string>();
  for (const { index, id } of pairs) {
    if (!kept.has(index) && ![...kept.values()].includes(id)) kept.set(index, id);
  }
  // A removed step's id is not handed to a new one, which would inherit its corrections.
  const taken = earlier.map((step) => step.id);
  return steps.map((step, index) => {
    const id = kept.get(index) ?? newStepId(step.text, taken);
    taken.push(id);
    return id;
  });
}

function likeness(a: Likeness, b: Likeness): number {
  const words = (texts: string[] = []): string[] =>
    texts
      .join(" ")
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? [];
  const wording = Math.max(overlap(words(a.said), words(b.said)), overlap(words([a.text]), words([b.text])));
  return wording + SAME_STEP * overlap(a.reaches, b.reaches);
}

function overlap(a: string[], b: string[]): number {
  const [left, right] = [new Set(a), new Set(b)];
  const shared = [...left].filter((item) => right.has(item)).length;
  return shared / Math.max(1, left.size + right.size - shared);
}
