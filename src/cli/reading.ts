import { Problem } from "../problem.ts";
import { hanging } from "../readback/text.ts";
import type { Spec } from "../spec/spec.ts";
import { type Agent, draftPath, loadApproved } from "../store/agents.ts";
import { oneLine } from "../text/printable.ts";
import { shellWord } from "../text/shell.ts";
import { speaker } from "../wording/wording.ts";
import { MAX_WIDTH } from "./output.ts";

/** Of the terminal, even through a pager. With no terminal, a paragraph stays on one line. */
export function readingWidth(): number | undefined {
  const columns = process.stdout.columns || process.stderr.columns;
  return columns ? Math.min(columns, MAX_WIDTH) : undefined;
}

/** Each line of `text`, broken between words to fit. */
export function wrapped(text: string): string {
  return text.replace(/.+/g, (line) => hanging(line, readingWidth()));
}

export function approvedSpec(agent: Agent): Spec {
  const approved = loadApproved(agent.id);
  if (approved) return approved;
  const say = speaker(agent.spec.language, "readback");
  throw new Problem(say("neverApproved", { name: oneLine(agent.spec.name) }), say("next.read", typed(agent)));
}

/** What to type for this agent in the next command. */
export function typed({ id, file }: Agent): { agent: string } {
  return { agent: file === draftPath(id) ? id : shellWord(file) };
}
