import { Parser } from "htmlparser2";

/** A paragraph, heading, list item or table row, as plain text. */
export interface Block {
  text: string;
  kind: "text" | "heading" | "item";
  /** How many lists it is inside. */
  depth: number;
}

const BLOCK = /^(p|h[1-6]|li|tr|pre|blockquote|div|[ou]l|table)$/;
const BULLET = /^\s*(?:[-*+•◦▪·–—]|\(?\d{1,3}[.)]|\(?[a-z]\))\s+/;
/** A line this long with no stop at its end was wrapped by an editor. */
const WRAPPED_LENGTH = 60;

export function blocksOfText(text: string, kind: Block["kind"] = "text", depth = 0): Block[] {
  const blocks: Block[] = [];
  let previous = "";
  for (const raw of text.split("\n")) {
    const [line, last] = [raw.trim(), blocks.at(-1)];
    const isItem = BULLET.test(raw);
    const runsOn = previous !== "" && (/^\p{Ll}/u.test(line) || previous.length >= WRAPPED_LENGTH);
    if (last && line && runsOn && !isItem) last.text += ` ${line}`;
    else if (isItem) blocks.push({ text: raw.replace(BULLET, "").trim(), kind: "item", depth: depth + 1 });
    else if (line) blocks.push({ text: line, kind, depth });
    previous = line;
  }
  return blocks;
}

/** Markdown and Word both come here, so that a document gives the same sentences in either. */
export function blocksOfHtml(html: string): Block[] {
  const blocks: Block[] = [];
  const open: string[] = [];
  let text = "";
  const boundary = (tag: string): void => {
    if (!BLOCK.test(tag)) return;
    if (open.includes("tr") && tag !== "tr") {
      text += " ";
      return;
    }
    const depth = open.filter((name) => name === "li" || name === "tr").length;
    const kind = open.some((name) => /^h\d$/.test(name)) ? "heading" : depth > 0 ? "item" : "text";
    const row = text.replace(/\s+/g, " ").replace(/^[ |]+|[ |]+$/g, "");
    for (const block of blocksOfText(open.includes("tr") ? row : text, kind, depth)) blocks.push(block);
    text = "";
  };
  new Parser({
    onopentag(tag) {
      boundary(tag);
      if (tag === "br") text += "\n";
      if (tag === "td" || tag === "th") text += " | ";
      open.push(tag);
    },
    ontext(words) {
      text += words;
    },
    onclosetag(tag) {
      boundary(tag);
      open.pop();
    },
  }).end(`<div>${html}</div>`);
  return blocks;
}
