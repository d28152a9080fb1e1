import {
  type ChangedTool,
  changedSinceApproval,
  describeChanged,
  type Offer,
  offersOf,
} from "../../catalogue/agent-news.ts";
import { toolsOf } from "../../catalogue/catalogue.ts";
import type { CatalogueChange } from "../../catalogue/stored-changes.ts";
import { excerpt } from "../../interview/desk.ts";
import { digest } from "../../text/digest.ts";
import { fitted } from "../../text/fitted.ts";
import { type CommonFlags, printMessage, printResult } from "../output.ts";
import { readingWidth } from "../reading.ts";

const MOST_SHOWN = 3;
const KINDS = { read: "needs", step: "has no tool for", instruction: "cannot yet enforce" };

/** Prints what a command did to the catalogue, and what that means for agents. */
export function printChange(
  { before, after }: CatalogueChange,
  flags: CommonFlags,
  result: { data: object; lines: string[]; next?: string },
): void {
  const [old, tools] = [new Map(toolsOf(before).map((tool) => [tool.name, digest(tool)])), toolsOf(after)];
  const fresh = tools.filter((tool) => old.get(tool.name) !== digest(tool));
  const known = new Set([...old.keys(), ...tools.map(({ name }) => name)]);
  const changed = changedSinceApproval(tools).filter(({ tool }) => known.has(tool));
  const offers = offersOf(fresh);
  const blocks = [result.lines, changedLines(changed), ...offers.map(offerLines)].filter((lines) => lines.length > 0);
  printResult(flags, { ...result.data, changed, offers }, blocks.map(wrapped).join("\n\n"));
  if (result.next) printMessage(`\nNext: ${changed[0]?.next ?? offers[0]?.next ?? result.next}`);
}

export function changedLines(changed: ChangedTool[]): string[] {
  return changed.flatMap((each) => [describeChanged(each), `  ${each.next}`]);
}

export function wrapped(lines: string[]): string {
  return fitted(lines.join("\n"), readingWidth());
}

function offerLines({ agent, waiting, next }: Offer): string[] {
  const shown = waiting.toSorted((a, b) => Number(!a.tool) - Number(!b.tool)).slice(0, MOST_SHOWN);
  return [
    `${agent} may be able to use this. Its author chooses with: ${next}`,
    ...shown.map(({ kind, text, tool }) => `  It ${KINDS[kind]} “${excerpt(text, 60)}”${tool ? ` (${tool}?)` : ""}`),
    ...(waiting.length > shown.length ? [`  and ${waiting.length - shown.length} more`] : []),
  ];
}
