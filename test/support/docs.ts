import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./cli.ts";

const manual = readdirSync(join(ROOT, "docs")).filter((name) => name.endsWith(".md"));
export const PAGES = ["README.md", "CHANGELOG.md", ...manual.map((name) => `docs/${name}`)];

export const page = (path) => readFileSync(join(ROOT, path), "utf8");

export function codeBlocks(text, language) {
  return [...text.matchAll(new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\``, "gms"))].map(([, code]) => code);
}

/** The arguments of each `sayback` command in the shell blocks. */
export function shownCommands(text) {
  const lines = codeBlocks(text, "sh").flatMap((code) => code.replaceAll("\\\n", " ").split("\n"));
  return lines.filter((line) => /^sayback\b/.test(line)).map(argumentsIn);
}

/** The words after `sayback`, unquoted, up to a comment or a redirection. */
export function argumentsIn(line) {
  const words = line.match(/'[^']*'|"[^"]*"|\S+/g).slice(1);
  const end = words.findIndex((word) => /^[#<>|&]/.test(word));
  return words.slice(0, end < 0 ? undefined : end).map((word) => word.replace(/^(['"])(.*)\1$/, "$2"));
}
