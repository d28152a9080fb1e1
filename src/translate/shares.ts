import type { Word } from "../spec/words.ts";
import type { Span } from "./transcript.ts";

/** As many requests as a model is sent at once. */
const MAX_SHARES = 6;
/** Fewer words than this are only emphasis on the sentence before. */
const MIN_WORDS = 3;
/** A sentence longer than this is taken for several, dictated with no stops, and is cut into even pieces. */
const RUN_ON_WORDS = 24;
const PIECE_WORDS = 13;

/** Divides the last answer between requests. A reply takes as long as it is long, so each should hold about one rule. */
export function sharesOfLastAnswer(words: Word[]): Span[] {
  const sentences: Span[] = [];
  for (const [index, word] of words.entries()) {
    if (word.question !== "never") continue;
    const open = sentences.at(-1);
    if (!open || word.opensSentence) sentences.push([index + 1, index + 1]);
    else open[1] = index + 1;
  }
  const shares = sentences.length < MAX_SHARES ? sentences.flatMap(pieces) : sentences;
  while (shares.length > 1) {
    const short = shares.findIndex((share) => size(share) < MIN_WORDS);
    if (short < 0 && shares.length <= MAX_SHARES) break;
    const at = short < 0 ? smallestPair(shares) : Math.max(0, short - 1);
    shares.splice(at, 2, [(shares[at] as Span)[0], (shares[at + 1] as Span)[1]]);
  }
  return shares;
}

function pieces(sentence: Span): Span[] {
  const count = size(sentence) > RUN_ON_WORDS ? Math.min(MAX_SHARES, Math.ceil(size(sentence) / PIECE_WORDS)) : 1;
  const edge = (index: number): number => sentence[0] + Math.round((size(sentence) * index) / count);
  return Array.from({ length: count }, (_, index) => [edge(index), edge(index + 1) - 1]);
}

function smallestPair(shares: Span[]): number {
  const sizes = shares.slice(1).map((share, index) => size(share) + size(shares[index] as Span));
  return sizes.indexOf(Math.min(...sizes));
}

function size([first, last]: Span): number {
  return last - first + 1;
}
