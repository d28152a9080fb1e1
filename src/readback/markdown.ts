import type { Sentence } from "../dialog/prompt.ts";
import { oneLine } from "../text/printable.ts";
import { speaker } from "../wording/wording.ts";
import type { Page } from "./page.ts";
import { joinedByQuotes } from "./text.ts";
import { quoted } from "./voice.ts";

/** Markup, and what GitHub and its like would turn into a link, a mention or a formula. */
const MARKUP = /[\\`*_[\]<>&~|#$@{}]|:(?=\/\/)|(?<=www)\./gi;

export function pageToMarkdown({ title, status, language, passages, showSaid, diagram }: Page): string {
  const say = speaker(language, "readback");
  const withQuotes = ({ text, said = [] }: Sentence): string[] => [
    escaped(text),
    ...said.map((quote) => `> ${say("authorSaid")} ${escaped(quoted(quote))}`),
  ];
  const blocks = passages.flatMap(({ heading, sentences }) => [
    ...(heading ? [`## ${escaped(heading)}`] : []),
    ...(showSaid ? joinedByQuotes(sentences).flatMap(withQuotes) : [escaped(sentences.map((it) => it.text).join(" "))]),
  ]);
  // Indented, not fenced: no text in it can end the block.
  const figure = diagram ? [`## ${say("diagram.heading")}`, diagram.replace(/^(?=.)/gm, "    ")] : [];
  return [`# ${escaped(title)}`, `*${escaped(status)}*`, ...blocks, ...figure].join("\n\n");
}

function escaped(text: string): string {
  return oneLine(text).replace(MARKUP, "\\$&");
}
