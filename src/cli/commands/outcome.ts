import { deskOf } from "../../interview/desk.ts";
import { specOf } from "../../interview/draft.ts";
import type { OpenQuestion } from "../../interview/follow-up-dialogs.ts";
import { standsIn } from "../../interview/quotes.ts";
import { blockingQuestions, openQuestions } from "../../interview/report.ts";
import type { Situation } from "../../interview/stage.ts";
import { exitCodeFor, explainUnread, isUnavailable } from "../../interview/trouble.ts";
import type { UsageTotals } from "../../model/usage.ts";
import { Problem } from "../../problem.ts";
import { readBack } from "../../readback/readback.ts";
import { passagesToText } from "../../readback/text.ts";
import { costingFor } from "../../spend/costing.ts";
import { recordApproval } from "../../store/approval.ts";
import { oneLine } from "../../text/printable.ts";
import { speaker } from "../../wording/wording.ts";
import { type CommonFlags, printMessage, printResult } from "../output.ts";
import type { AuthoringFlags } from "./authoring.ts";

/** Ends an interview that the author approved or kept as a draft. `offerBattery` follows an approval. */
export function conclude(situation: Situation, agent: string, approved: boolean, flags: CommonFlags): void {
  const spec = specOf(situation);
  const say = speaker(spec.language, "agents");
  const digest = approved ? recordApproval(agent, spec, Boolean(flags.yes)) : undefined;
  const values = { name: spec.name, agent };
  printResult(flags, { agent, approved, digest, open: [] }, say(approved ? "approved" : "kept", values));
  if (!approved) printMessage(say("kept.next", values));
}

export function listQuestions(open: OpenQuestion[]): string {
  // The checklist, which runs to several lines, already has a line for each of its quotes.
  const quoted = ({ question, said }: OpenQuestion): string[] =>
    said
      .filter((quote) => !question.includes(quote) && !question.includes("\n"))
      .map((quote) => `  “${oneLine(quote)}”`);
  return open.map((entry) => [`? ${entry.question}`, ...quoted(entry)].join("\n")).join("\n\n");
}

/** Prints a draft that was made with no terminal. An unavailable model is reported after it, since it is saved. */
export async function printDraft(
  situation: Situation,
  agent: string,
  usage: UsageTotals,
  flags: AuthoringFlags,
  extra?: { changes?: string[] },
): Promise<void> {
  const spec = specOf(situation);
  const { draft } = deskOf(situation);
  const say = speaker(spec.language, "agents");
  const passages = readBack(spec, await costingFor(agent, flags.volume));
  const readback = passagesToText(passages);
  const open = openQuestions(situation);
  const setAside = draft.setAside.filter((quote) => standsIn(quote, situation.interview.answers));
  const story = extra?.changes
    ? extra.changes.join("\n") || say("unchanged")
    : passagesToText(passages, process.stdout.columns);
  const text = [story.trimEnd(), listQuestions(open)].filter((part) => part).join("\n\n");
  printResult(flags, { agent, spec, readback, open, setAside, usage, ...extra }, text);

  const values = { name: spec.name, agent, count: blockingQuestions(situation).length };
  printMessage(`\n${say("kept", values)}`);
  const down = draft.unread.filter(isUnavailable);
  if (down.length > 0)
    throw new Problem(explainUnread(situation, down), say("unavailable.next", values), exitCodeFor(down));
  printMessage(say(values.count > 0 ? "open.next" : "kept.next", values));
}
