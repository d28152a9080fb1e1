import { fieldInWords } from "../readback/tool-words.ts";
import { fold } from "../text/fold.ts";

const MAX_NAME_LENGTH = 64;
/** Room for the number that tells namesakes apart. */
const SUFFIX_LENGTH = 5;

/** Lower-case ASCII words with `joint` between them, starting with a letter. */
export function identifier(text: string, joint: "-" | "_", most = MAX_NAME_LENGTH): string {
  const words = fold(fieldInWords(text)).match(/[a-z0-9]+/g) ?? [];
  const lettered = /^[a-z]/.test(words[0] ?? "") ? words : ["x", ...words];
  return lettered.join(joint).slice(0, most).replace(/[-_]$/, "");
}

/** An identifier for each of these names, no two alike and none of them `reserved`. */
export function namer(
  names: string[],
  joint: "-" | "_",
  { reserved = [], reword }: { reserved?: string[]; reword?: (name: string) => string } = {},
): (name: string) => string {
  const taken = new Set(reserved);
  const given = new Map<string, string>();
  for (const name of new Set(names)) {
    const base = identifier(reword?.(name) ?? name, joint, MAX_NAME_LENGTH - SUFFIX_LENGTH);
    let unique = base;
    for (let copy = 2; taken.has(unique); copy++) unique = `${base}${joint}${copy}`;
    taken.add(unique);
    given.set(name, unique);
  }
  return (name) => given.get(name) ?? name;
}
