import { EXIT, Problem } from "../problem.ts";
import { recoverCalls } from "../runner/calls.ts";
import { endRun } from "../runner/flow.ts";
import { transaction } from "../store/database.ts";
import { hasReplies } from "../store/inbox.ts";
import { isErased } from "../store/run-journal.ts";
import { type RunRow, unendedRuns } from "../store/runs.ts";
import { isOwned, OwnedRun } from "./owned-run.ts";

export type Standing = NonNullable<RunRow["ending"]> | "working" | "interrupted" | "waiting" | "withHost" | "erased";

/** How a run stands, in one word. Only one that is `interrupted` has work to do that nobody is doing. */
export function standingOf(run: RunRow): Standing {
  if (run.ending) return run.ending;
  if (isErased(run)) return "erased";
  if (run.status === "parked" && !hasReplies(run.id)) return "waiting";
  if (isOwned(run)) return "working";
  return run.driver === "host" && run.status === "going" && !hasReplies(run.id) ? "withHost" : "interrupted";
}

export function interruptedRuns(agent?: string): RunRow[] {
  return unendedRuns(agent).filter((run) => standingOf(run) === "interrupted");
}

/** A write that was on its way when its process died goes to a person now, whether or not the run is ever resumed. */
export function settleLostCalls(): void {
  for (const { id, status } of interruptedRuns()) if (status === "acting") briefly(id, () => {});
}

/** Withdraws what the run was waiting for. An approved call that was not yet sent never is. */
export function abandonRun(id: string): void {
  if (briefly(id, ({ course }) => endRun(course, { kind: "failed", cause: "abandoned" }))) return;
  throw new Problem(`Another process is working on the run ${id}.`, "Stop that first.", EXIT.unavailable);
}

/** In one transaction, so that nobody finds the run owned and leaves their reply to this process. */
function briefly(id: string, change: (run: OwnedRun) => void): boolean {
  return transaction(() => {
    const run = OwnedRun.take(id);
    run?.commit(() => {
      recoverCalls(run.course);
      change(run);
    });
    run?.drop();
    return run !== undefined;
  });
}
