import { distance } from "fastest-levenshtein";
import { fold } from "./fold.ts";

const MAX_TYPED_LENGTH = 200;
const MIN_PART_LENGTH = 3;

/** The name that someone most likely meant: one a few slips away, or else one that has what they typed in it. */
function nearest(typed: string, names: readonly string[]): string | undefined {
  if (typed.length > MAX_TYPED_LENGTH) return undefined;
  const wanted = fold(typed);
  const ranked = names.map((name) => ({ name, slips: distance(wanted, fold(name)) })).sort((a, b) => a.slips - b.slips);
  // Two letters swapped count as two slips.
  const allowed = wanted.length <= MIN_PART_LENGTH ? 1 : Math.max(2, wanted.length / 4);
  const close = ranked.find(({ slips }) => slips <= allowed);
  return (close ?? ranked.find(({ name }) => wanted.length >= MIN_PART_LENGTH && fold(name).includes(wanted)))?.name;
}

/** A question to follow "there is no such thing", with its leading space, or nothing. */
export function didYouMean(typed: string, names: readonly string[]): string {
  const name = nearest(typed, names);
  return name === undefined ? "" : ` Did you mean "${name}"?`;
}
