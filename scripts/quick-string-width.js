// Takes the place of string-width in the bundle. That package tries every character of a line against all emoji,
// which Ink asks of it for every line of every frame, and it is slow to load.
import { stripVTControlCharacters } from "node:util";
import { ALL_NARROW } from "../src/ui/narrow.ts";

export default function stringWidth(text, options) {
  if (ALL_NARROW.test(text)) return text.length;
  const bare = stripVTControlCharacters(text);
  return ALL_NARROW.test(bare) ? bare.length : require("string-width").default(text, options);
}
