import { describeChanges } from "../../readback/diff.ts";
import { hanging, headingToText } from "../../readback/text.ts";
import { specDigest } from "../../spec/file.ts";
import { loadAgent } from "../../store/agents.ts";
import { speaker } from "../../wording/wording.ts";
import { type CommonFlags, printMessage, printResult } from "../output.ts";
import { approvedSpec, readingWidth, typed } from "../reading.ts";

export function diff(reference: string, flags: CommonFlags): void {
  const agent = loadAgent(reference);
  const approved = approvedSpec(agent);
  const say = speaker(agent.spec.language, "readback");
  const width = readingWidth();
  const changes = describeChanges(approved, agent.spec);
  const changed = changes.length > 0;
  const blocks = changed
    ? [headingToText(say("diff.heading"), width), ...changes.map(({ text }) => hanging(text, width, "- "))]
    : [hanging(say("diff.same"), width)];
  const versions = { approved: specDigest(approved), draft: specDigest(agent.spec) };
  printResult(flags, { agent: agent.id, ...versions, changed, changes }, blocks.join("\n\n"));
  printMessage(`\n${say(changed ? "next.approve" : "next.edit", typed(agent))}`);
}
