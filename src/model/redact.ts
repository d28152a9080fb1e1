import { oneLine } from "../text/printable.ts";

const HIDDEN = "[key]";
const MAX_DETAIL_LENGTH = 300;
/** Anything shorter is a stand-in for a server that wants none, and may well be a word of the author's. */
const SHORTEST_REAL_KEY = 16;
/** OpenAI quotes a wrong key with only its middle starred out. */
const KEY_SHAPED = /\bsk-[\w*.-]{6,}/g;

/** A server's words, fit for a screen or a recording. */
export function safeDetail(detail: string, key: string | undefined): string {
  const spellings = key ? [key, encodeURIComponent(key), JSON.stringify(key).slice(1, -1)] : [];
  const text = [...new Set(spellings)].reduce((rest, spelling) => rest.replaceAll(spelling, HIDDEN), oneLine(detail));
  return text.replace(KEY_SHAPED, HIDDEN).slice(0, MAX_DETAIL_LENGTH);
}

export function replyWithoutKey(text: string, key: string | undefined): string {
  return key && key.length >= SHORTEST_REAL_KEY ? text.replaceAll(key, HIDDEN) : text;
}
