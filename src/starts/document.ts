import { readFileSync, statSync } from "node:fs";
import { extname } from "node:path";
import { Problem } from "../problem.ts";
import { explained, readText } from "../store/files.ts";
import { printable } from "../text/printable.ts";
import type { Language } from "../wording/languages.ts";
import { type Say, speaker } from "../wording/wording.ts";
import { type Block, blocksOfHtml, blocksOfText } from "./blocks.ts";
import { type Sentence, sentencesOf } from "./sentences.ts";

const MEGABYTE = 1024 * 1024;
/** Room for screenshots, which are not read. */
const MAX_WORD_MEGABYTES = 50;
const MAX_UNPACKED_MEGABYTES = 20;
/** About 20,000 words. */
const MAX_CHARACTERS = 120_000;
const OTHER_FORMATS = [".pdf", ".doc", ".rtf", ".odt", ".pages", ".xlsx", ".pptx", ".html", ".htm"];

/** The sentences of a text, Markdown or Word file. */
export async function readDocument(file: string, language: Language): Promise<Sentence[]> {
  const say = speaker(language, "starts");
  const extension = extname(file).toLowerCase();
  if (OTHER_FORMATS.includes(extension)) throw new Problem(say("format", { file }), say("format.next"));
  const blocks = extension === ".docx" ? await wordBlocks(file, say) : await textBlocks(file, extension, say);
  if (blocks.reduce((sum, { text }) => sum + text.length, 0) > MAX_CHARACTERS) throw tooLong(file, say);
  const sentences = sentencesOf(blocks, language);
  if (sentences.length === 0) throw new Problem(say("empty", { file }), say("empty.next"));
  return sentences;
}

export function tooLong(file: string, say: Say<"starts">): Problem {
  return new Problem(say("long", { file }), say("long.next"));
}

async function textBlocks(file: string, extension: string, say: Say<"starts">): Promise<Block[]> {
  const text = printable(readText(file, 1));
  if (text.length > 2 * MAX_CHARACTERS) throw tooLong(file, say);
  if (extension !== ".md" && extension !== ".markdown") return blocksOfText(text);
  const { Marked } = await import("marked");
  // Angle brackets in a procedure are mostly a placeholder, which would vanish as a tag.
  const html = ({ text: raw }: { text: string }): string =>
    raw.replace(/<(?!!--|\/?(?:br|p|b|i|u|em|strong|div|span|table|t[rdh]|thead|tbody|[ou]l|li|h\d)\b)/gi, "&lt;");
  return blocksOfHtml(new Marked({ renderer: { html } }).parse(text, { async: false }));
}

async function wordBlocks(file: string, say: Say<"starts">): Promise<Block[]> {
  const buffer = explained(`Could not read ${file}`, "Check the path and try again.", () => {
    if (statSync(file).size > MAX_WORD_MEGABYTES * MEGABYTE) throw tooLong(file, say);
    return readFileSync(file);
  });
  const [{ default: mammoth }, { default: JSZip }] = await Promise.all([import("mammoth"), import("jszip")]);
  try {
    // A small archive can unpack to gigabytes, and the reader would hold them all.
    let unpacked = 0;
    for (const part of (await JSZip.loadAsync(buffer)).file(/\.(xml|rels)$/i)) {
      await new Promise((resolve, reject) => {
        const stream = part.nodeStream().on("end", resolve).on("error", reject);
        stream.on("data", (chunk: Buffer) => {
          unpacked += chunk.length;
          if (unpacked <= MAX_UNPACKED_MEGABYTES * MEGABYTE) return;
          stream.pause();
          reject(tooLong(file, say));
        });
      });
    }
    const convertImage = mammoth.images.imgElement(async () => ({ src: "" }));
    return blocksOfHtml((await mammoth.convertToHtml({ buffer }, { convertImage })).value);
  } catch (error) {
    throw error instanceof Problem ? error : new Problem(say("damaged", { file }), say("format.next"));
  }
}
