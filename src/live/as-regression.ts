import { keepRunAsRegression } from "../correcting/from-run.ts";
import { Problem } from "../problem.ts";
import { waitsOf } from "../runner/course.ts";
import type { Decision, RunEvent } from "../runner/events.ts";
import { itemAt, replyTo } from "../store/inbox.ts";
import { placeOfRun, runWith } from "../store/runs.ts";
import { speaker } from "../wording/wording.ts";
import { runAsCase } from "./as-case.ts";
import { loadRun } from "./owned-run.ts";

/** Puts a run in the battery, with its rejections as corrections or else as one that went right. Says which. */
export function keepRun(id: string): string {
  const row = runWith(id);
  const course = loadRun(row);
  const { spec } = course;
  // Another process may have the run, and be yet to take a decision in.
  const pending = waitsOf(course).flatMap((wait): RunEvent[] => {
    const item = itemAt(row.id, wait.id);
    const decision = item && replyTo<Decision>(item);
    if (wait.kind !== "hold" || !decision) return [];
    const { id, call, tool, step, round } = wait;
    return [{ ...decision, kind: "decided", wait: id, call, tool, step, round }];
  });
  const events = [...course.state.events, ...pending];
  const isCorrected = events.some((event) => event.kind === "decided" && !event.approved && event.from === "staff");
  const say = speaker(spec.language, "running");
  if (!isCorrected && (!row.ending || row.ending === "failed")) {
    throw new Problem(say("keep.unfit", { run: row.id }), say("next.case", { run: row.id }));
  }
  keepRunAsRegression({ place: placeOfRun(row), spec, case: runAsCase(row.id, { ...course.state, events }), events });
  return say(isCorrected ? "keep.corrected" : "keep.right", { agent: row.agent });
}
