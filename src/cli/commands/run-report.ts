import { itemInWords } from "../../live/item-words.ts";
import { loadRun, worstEnding } from "../../live/owned-run.ts";
import { type Standing, standingOf } from "../../live/unfinished.ts";
import { EXIT } from "../../problem.ts";
import { hanging } from "../../readback/text.ts";
import { type Course, waitsOf } from "../../runner/course.ts";
import type { Ending } from "../../runner/events.ts";
import { loadVersion } from "../../store/agents.ts";
import { type Item, itemsOfRun } from "../../store/inbox.ts";
import { isErased } from "../../store/run-journal.ts";
import { type RunRow, runWith } from "../../store/runs.ts";
import { speaker } from "../../wording/wording.ts";
import { printMessage, printResult } from "../output.ts";
import { readingWidth } from "../reading.ts";
import { latestSaid } from "./requester.ts";
import type { WorkFlags } from "./workplace.ts";

export interface RunSummary extends Pick<RunRow, "agent" | "version" | "driver" | "startedAt"> {
  run: string;
  status: Standing;
  ending?: Ending;
  /** Its open items in the inbox. */
  waiting?: object[];
  said?: string[];
}

export function headOf(row: RunRow): RunSummary {
  const { id, agent, version, driver, startedAt } = row;
  return { run: id, agent, version, driver, startedAt, status: standingOf(row) };
}

export function summaryOf(row: RunRow, course = isErased(row) ? undefined : loadRun(row)): RunSummary {
  if (!course) return headOf(row);
  const waiting = openItemsOf(row).map((item) => itemData(course, item));
  return { ...headOf(row), ending: worstEnding(course.state), waiting, said: latestSaid(course.state.events) };
}

export function itemData(course: Course, item: Item): object {
  const { id, agent, run, kind, at } = item;
  const wait = waitsOf(course).find((it) => it.id === item.event);
  const call = wait?.kind === "hold" && { tool: wait.tool, args: wait.args, approvers: wait.approvers };
  return { id, agent, run, kind, at, ...call, ...itemInWords(course, item) };
}

/** Says how a run stands and what to do next. A run that has just broken down fails the command. */
export function reportRun(id: string, flags: WorkFlags, more: { repeated?: boolean; item?: number } = {}): void {
  const row = runWith(id);
  const summary = summaryOf(row);
  const { ending } = summary;
  const hasFailed = ending?.kind === "failed" && ending.cause !== "abandoned" && !more.repeated;
  if (hasFailed) process.exitCode = ending.cause === "money" ? EXIT.overCeiling : EXIT.checkFailed;
  if (flags.json) printResult(flags, { ...more, ...summary }, "");
  if (!flags.quiet || hasFailed) printMessage(`\n${standingInWords(row)}`);
}

/** One line on how it stands, and one on the next command. */
export function standingInWords(row: RunRow, otherwise: `next.${"story" | "keep" | "runs"}` = "next.story"): string {
  const say = speaker(loadVersion(row.agent, row.version).language, "running");
  const status = standingOf(row);
  const values = { run: row.id, agent: row.agent, status: say(`status.${status}`) };
  const open = isErased(row) ? 0 : openItemsOf(row).length;
  const next =
    status === "interrupted"
      ? say("next.resume", values)
      : open > 0
        ? say("next.inbox", { count: open })
        : say(status === "waiting" && row.driver === "model" ? "next.reply" : otherwise, values);
  return `${hanging(say("stands", values), readingWidth())}\n${next}`;
}

function openItemsOf({ id }: RunRow): Item[] {
  return itemsOfRun(id).filter(({ state }) => state === "open");
}
