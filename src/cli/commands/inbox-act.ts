import { keepRun } from "../../live/as-regression.ts";
import { closeItem, offerReply } from "../../live/decisions.ts";
import type { Action, Choice } from "../../live/item-dialog.ts";
import { OwnedRun } from "../../live/owned-run.ts";
import { EXIT, Problem } from "../../problem.ts";
import { hanging } from "../../readback/text.ts";
import type { Course } from "../../runner/course.ts";
import type { Answer, Decision, RunEvent, Wait } from "../../runner/events.ts";
import type { Spec } from "../../spec/spec.ts";
import { findItem, type Item, replyTo } from "../../store/inbox.ts";
import { runWith } from "../../store/runs.ts";
import { checkMayAct } from "../../store/stages.ts";
import type { Language } from "../../wording/languages.ts";
import { speaker } from "../../wording/wording.ts";
import { accountName } from "../account.ts";
import { saysYes } from "../confirm.ts";
import { canPrompt, printMessage, printResult } from "../output.ts";
import { readingWidth } from "../reading.ts";
import { reportRun, standingInWords } from "./run-report.ts";
import type { WorkFlags, Workplace } from "./workplace.ts";

export interface DecidingFlags extends WorkFlags {
  keep?: boolean;
}

/** Keeps the person's choice, and then takes the run on. False if someone else was first. */
export async function actOn(
  item: Item,
  { spec, state }: Course,
  choice: Choice,
  place: Workplace,
  flags: DecidingFlags,
): Promise<boolean> {
  const say = speaker(spec.language, "running");
  const told = say(`kept.${choice.action}`);
  if (choice.action === "done") {
    if (!closeItem(item, accountName())) return false;
    reportCleared(item, spec.language, flags);
    return true;
  }
  const pinned = { ...runWith(item.run), spec };
  const { wait } = state.events[item.event] as Extract<RunEvent, { kind: "waiting" }>;
  if (choice.action === "approve") checkMayAct(pinned);
  const kept = offerReply(pinned, item, wait, replyFrom(choice, wait));
  if (!kept) return false;
  printMessage(told);
  if (kept.notice) printMessage(hanging(kept.notice, readingWidth()));
  const keeps = choice.action === "reject" && !wait.ofRequester && (flags.keep || (await wantsCase(spec, flags)));
  try {
    await place.carryOn(OwnedRun.take(item.run));
  } finally {
    if (keeps) printMessage(keepRun(item.run));
  }
  reportRun(item.run, flags, { item: item.id });
  return true;
}

/** Nothing is left to decide once a run has been erased. */
export function clearErased(item: Item, action: Action, language: Language, flags: DecidingFlags): void {
  const say = speaker(language, "running");
  if (action !== "done") throw new Problem(say("erased"), say("next.clear", { id: item.id }));
  closeItem(item, accountName());
  reportCleared(item, language, flags);
}

function reportCleared({ id, run }: Item, language: Language, flags: DecidingFlags): void {
  const say = speaker(language, "running");
  printResult(flags, { item: id, run }, say("kept.done"));
  printMessage(say("next.look"));
}

export function alreadySettled({ id }: Item, { spec }: Course): Problem {
  const item = findItem(id) as Item;
  const reply = replyTo(item);
  const how = reply && "approved" in reply ? (reply.approved ? "approved" : "rejected") : item.state;
  const cause = speaker(spec.language, "running")("settled", { id, how, by: item.by ?? "" });
  return new Problem(cause, standingInWords(runWith(item.run)), EXIT.checkFailed);
}

async function wantsCase({ language }: Spec, flags: DecidingFlags): Promise<boolean> {
  if (!canPrompt(flags) || flags.yes) return false;
  const say = speaker(language, "running");
  const asking = { title: say("keep.title"), help: say("keep.help") };
  return saysYes(language, asking, { yes: say("keep.yes"), no: say("keep.no") });
}

function replyFrom({ action, text }: Choice, { ofRequester }: Wait): Decision | Answer {
  const by = accountName();
  if (action === "answer") return { text: text ?? "", by };
  return { approved: action === "approve", from: ofRequester ? "requester" : "staff", by, reason: text };
}
