import { readInterview } from "../../authoring/interviews.ts";
import { situationOf } from "../../authoring/opening.ts";
import { changedQuestions } from "../../interview/interview.ts";
import { describeChanges } from "../../readback/diff.ts";
import { hanging, headingToText } from "../../readback/text.ts";
import { specDigest } from "../../spec/file.ts";
import { type Agent, agentPath, loadAgent } from "../../store/agents.ts";
import { excerpt } from "../../text/shorten.ts";
import { speaker } from "../../wording/wording.ts";
import { type CommonFlags, printMessage, printResult } from "../output.ts";
import { approvedSpec, readingWidth, typed } from "../reading.ts";

export function diff(reference: string, flags: CommonFlags): void {
  const agent = loadAgent(reference);
  const approved = approvedSpec(agent);
  const say = speaker(agent.spec.language, "readback");
  const width = readingWidth();
  const described = describeChanges(approved, agent.spec);
  const unread = unreadAnswers(agent).map((answer) => ({ text: say("diff.unread", { answer }) }));
  const changes = [
    ...described.filter(({ text }) => unread.length === 0 || text !== say("diff.wordingOnly")),
    ...unread,
  ];
  const changed = changes.length > 0;
  const blocks = changed
    ? [headingToText(say("diff.heading"), width), ...changes.map(({ text }) => hanging(text, width, "- "))]
    : [hanging(say("diff.same"), width)];
  const versions = { approved: specDigest(approved), draft: specDigest(agent.spec) };
  printResult(flags, { agent: agent.id, ...versions, changed, changes }, blocks.join("\n\n"));
  printMessage(`\n${say(unread.length > 0 ? "next.unread" : changed ? "next.approve" : "next.edit", typed(agent))}`);
}

/** The answers that were changed and have not been turned into steps and rules yet. */
function unreadAnswers({ id, spec }: Agent): string[] {
  const { interview } = situationOf(spec, readInterview(agentPath(id)));
  return changedQuestions(interview).map((question) => excerpt(interview.answers[question] || "…", 200));
}
