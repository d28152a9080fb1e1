import MiniSearch from "minisearch";
import type { Tool } from "../spec/tool.ts";
import { fold } from "../text/fold.ts";

const STEM_LENGTH = 5;
/** Shorter words are mostly articles and prepositions, in any of our languages. */
const SHORTEST_WORD = 3;
/** Of two tools that fit about as well, the one that can be undone comes first. */
const DESTRUCTIVE_WEIGHT = 0.8;

interface Ranking {
  matches: Tool[];
  all: Tool[];
}

interface Ranker {
  index: MiniSearch;
  /** A dialog is played again at every reply, so it asks for the same words many times. */
  rankings: Map<string, Ranking>;
}

const rankers = new WeakMap<Tool[], Ranker>();

/** The whole catalogue, with the tools most like `words` first. Too often wrong to choose for the author. */
export function rankTools(catalogue: Tool[], words: string): Tool[] {
  return rankingOf(catalogue, words).all;
}

/** Only the tools that share a word with `words`, best first. */
export function matchingTools(catalogue: Tool[], words: string): Tool[] {
  return rankingOf(catalogue, words).matches;
}

function rankingOf(catalogue: Tool[], words: string): Ranking {
  const ranker = rankers.get(catalogue) ?? { index: indexOf(catalogue), rankings: new Map<string, Ranking>() };
  rankers.set(catalogue, ranker);
  const known = ranker.rankings.get(words);
  if (known) return known;
  const boostDocument = (id: number): number => (catalogue[id]?.effect === "destructive" ? DESTRUCTIVE_WEIGHT : 1);
  const matches = ranker.index.search(words, { prefix: true, boostDocument }).flatMap(({ id }) => catalogue[id] ?? []);
  const ranking = { matches, all: [...new Set([...matches, ...catalogue])] };
  ranker.rankings.set(words, ranking);
  return ranking;
}

/** The words of a sentence or of a name such as `totalCents`, folded. */
export function wordsIn(text: string): string[] {
  return fold(text.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")).match(/[\p{L}\p{N}]+/gu) ?? [];
}

function indexOf(catalogue: Tool[]): MiniSearch {
  const index = new MiniSearch({
    fields: ["name", "description"],
    tokenize: wordsIn,
    processTerm: (word) => word.length >= SHORTEST_WORD && word.slice(0, STEM_LENGTH),
  });
  index.addAll(
    catalogue.map(({ name, title, description }, id) => ({ id, name: `${name} ${title ?? ""}`, description })),
  );
  return index;
}
