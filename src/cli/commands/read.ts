import { diagramOf } from "../../readback/diagram.ts";
import { pageToHtml } from "../../readback/html.ts";
import { pageToMarkdown } from "../../readback/markdown.ts";
import type { Page } from "../../readback/page.ts";
import { readBack } from "../../readback/readback.ts";
import { hanging, headingToText, passagesToText, passagesWithQuotes } from "../../readback/text.ts";
import { specDigest } from "../../spec/file.ts";
import { costingFor } from "../../spend/costing.ts";
import { approvedDigest, loadAgent, loadApprovedAgent } from "../../store/agents.ts";
import { shortDigest } from "../../text/digest.ts";
import { speaker } from "../../wording/wording.ts";
import { type CommonFlags, printMessage, printResult } from "../output.ts";
import { approvedSpec, readingWidth, typed } from "../reading.ts";

const NEXT = { approved: "next.edit", changed: "next.diff", draft: "next.approve" } as const;

interface ReadFlags extends CommonFlags {
  said?: boolean;
  diagram?: boolean;
  approved?: boolean;
  markdown?: boolean;
  html?: boolean;
  volume?: number;
}

export async function read(reference: string, flags: ReadFlags): Promise<void> {
  const agent = flags.approved ? loadApprovedAgent(reference) : loadAgent(reference);
  const spec = flags.approved ? approvedSpec(agent) : agent.spec;
  const say = speaker(spec.language, "readback");
  const [digest, approved] = [specDigest(spec), approvedDigest(agent.id)];
  const status = digest === approved ? "approved" : approved ? "changed" : "draft";
  const width = flags.json || flags.markdown || flags.html ? undefined : readingWidth();
  const page: Page = {
    title: spec.name,
    status: say(`status.${status}`, { version: shortDigest(digest) }),
    language: spec.language,
    passages: readBack(spec, await costingFor(agent.id, flags.volume)),
    showSaid: flags.said ?? false,
    diagram: flags.diagram ? diagramOf(spec, width) : undefined,
  };
  const text = flags.html ? pageToHtml(page) : flags.markdown ? pageToMarkdown(page) : pageToText(page, width);
  const { passages, diagram } = page;
  printResult(flags, { agent: agent.id, digest, status, readback: text, passages, diagram }, text);
  printMessage(`\n${say(NEXT[status], typed(agent))}`);
}

function pageToText({ title, status, language, passages, showSaid, diagram }: Page, width?: number): string {
  const say = speaker(language, "readback");
  return [
    `${hanging(title, width)}\n${hanging(status, width)}`,
    showSaid ? passagesWithQuotes(passages, say("youSaid"), width) : passagesToText(passages, width),
    ...(diagram ? [headingToText(say("diagram.heading"), width), diagram] : []),
  ].join("\n\n");
}
