import { printable } from "../text/printable.ts";

/** Text in which a template engine finds no `{{`. */
export function untemplated(text: string): string {
  return printable(text).replace(/\{(?=\{)/g, "{ ");
}

/** A header value. Some readers end the header at `---` wherever it stands, and refuse what looks like a tag. */
export function unfenced(text: string): string {
  return text.replace(/-{3,}/g, "—").replace(/<(?=\S)/g, "< ");
}

/** A body in which Claude Code runs no command, fills in no argument and attaches no file. */
export function unexpanded(text: string): string {
  return text
    .replace(/!(?=`)/g, "! ")
    .replace(/`(?=!)/g, "` ")
    .replace(/(?<!\\)\\*\$(?=\d|ARGUMENTS)/g, "\\$$")
    .replace(/\$(?=\{)/g, "$$ ")
    .replace(/(?<=^|\s)@(?=\S)/g, "\\@");
}

/** Text whose only `@` mentions are of these names. An address or a domain is not a mention. */
export function unmentioned(text: string, names: Set<string>): string {
  return text.replace(/(?<![\w.@])@([\w-]+)(\.\w)?/g, (whole, name: string, domain?: string) =>
    domain || names.has(name) ? whole : `@ ${name}`,
  );
}
