import { oneLine } from "../text/printable.ts";

const BULLET_OR_NUMBER = /^(?:[-*•–—·]\s*(?!\d)|[-*•–—·]\s+|\(?\d{1,3}\s?[.):-](?!\d)\s*|\(?[a-z]\)\s+)/u;
/** Not "I", "VAT", "McKay" or "Ana Lima". */
const CAPITAL_ONLY_FOR_BEING_FIRST = /^(?!I\b)\p{Lu}(?=\p{Ll}*(?:$|[^\p{L}\s]|\s+[^\p{Lu}]))/u;

/**
 * A typed line as a piece of a longer sentence: no bullet, number, opening capital or final stop.
 * `frames` are the words that the read-back will put before it ("if|when"), so that they are not said twice.
 */
export function tidy(line: string, frames = ""): string {
  const bare = oneLine(line)
    .replace(BULLET_OR_NUMBER, "")
    .replace(/[.;,!\s]{1,9}$/, "");
  const frame = frames.split("|").find((it) => it && bare.toLowerCase().startsWith(`${it} `));
  if (frame) return bare.slice(frame.length + 1);
  return bare.replace(CAPITAL_ONLY_FOR_BEING_FIRST, (letter) => letter.toLowerCase()) || oneLine(line);
}
