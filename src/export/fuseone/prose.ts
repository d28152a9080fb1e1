import { groupedBy } from "../../data/lists.ts";
import type { Job } from "../../spec/spec.ts";
import { hasWords } from "../../text/letters.ts";
import { oneLine } from "../../text/printable.ts";
import type { Language } from "../../wording/languages.ts";
import { speaker } from "../../wording/wording.ts";
import { type Block, blockOf, LABELS } from "./format.ts";

const BULLET = /^(?:[-*•]|\d{1,3}[.)]) /;

/** A sentence or list item of a body, with the block that it stands in. */
export interface Prose {
  block?: Block;
  line: string;
}

/** A line that was only wrapped is joined to the one before. */
export function proseOf(body: string): Prose[] {
  const items: Prose[] = [];
  let block: Block | undefined;
  let isOpen = false;
  for (const line of body.split("\n").map(oneLine)) {
    const label = blockOf(line);
    const last = items.at(-1);
    if (label) block = label;
    else if (last && isOpen && /^\p{Ll}/u.test(line)) last.line += ` ${line}`;
    else if (hasWords(line)) items.push({ block, line });
    isOpen = !label && /[^.!?:]$/.test(line);
  }
  return items;
}

export function languageOfLabels(body: string): Language | undefined {
  const lines = body.split("\n").map((line) => line.trim().toLowerCase());
  return Object.values(LABELS).some(([, label]) => lines.includes(label.toLowerCase())) ? "pt" : undefined;
}

/** No model reads the prose, so none of it is taken apart: each piece becomes an exception or an instruction, whole. */
export function addProse(job: Job, prose: Prose[], language: Language): Job {
  const say = speaker(language, "briefing");
  const within = (block: Block): string[] =>
    prose.filter((it) => it.block === block).map(({ line }) => line.replace(BULLET, ""));
  const guidance = prose.filter(({ block }) => block !== "never" && block !== "whenToStop");
  const instructions = groupedBy(guidance, ({ block = "" }) => block).map((alike) =>
    say("imported.instruction", { text: alike.map(({ line }) => line).join(" ") }),
  );
  const exceptions = within("whenToStop").map((text) => ({
    when: say("imported.exception", { text }),
    then: "stop" as const,
  }));
  return {
    ...job,
    exceptions: [...job.exceptions, ...exceptions],
    never: [...job.never, ...[...within("never"), ...instructions].map((text) => ({ text }))],
  };
}
