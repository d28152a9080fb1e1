import { setTimeout as sleep } from "node:timers/promises";
import { isOwned, loadRun, OwnedRun } from "../live/owned-run.ts";
import { EXIT, Problem } from "../problem.ts";
import { HAND_OVER } from "../runner/control-tools.ts";
import { type Course, waitsOf } from "../runner/course.ts";
import { asData } from "../runner/data.ts";
import type { Spec } from "../spec/spec.ts";
import { isErased } from "../store/run-journal.ts";
import { findRun, latestRuns, type RunRow, unendedRuns } from "../store/runs.ts";
import { RESUME, START } from "./controls.ts";

/** Long enough for `sayback inbox` to make an approved call and let go. */
const TAKE_ATTEMPTS = 50;
const TAKE_PAUSE_MS = 100;
const MOST_NAMED = 10;

/** A new run would start its counts afresh, so none begins while another could go on or is held by such a count. */
export function checkMayStart(agent: string, spec: Spec, current: string | undefined): void {
  const hasCounts = spec.approvals.some((_, index) => countsInRun(spec, index));
  for (const run of freeRuns(agent, current)) {
    const resume = `Call ${RESUME} with run "${run.id}"`;
    if (run.status !== "parked") {
      const next = `${resume} and finish it. If it is no longer wanted, end it there with ${HAND_OVER}.`;
      throw new Problem(`No run was started, because the run ${run.id} is unfinished.`, next);
    }
    if (hasCounts && isHeldByCount(loadRun(run))) {
      const cause = `No run was started, because the run ${run.id} has reached a limit that a new run would reset.`;
      throw new Problem(cause, `A person must decide its held call in \`sayback inbox\` first. ${resume} to see it.`);
    }
  }
}

/** The run that a host which has reconnected must mean, where there is no doubt. */
export function runLeftBehind(agent: string, evenIfEnded: boolean): RunRow {
  const left = freeRuns(agent);
  const [only] = left;
  if (only && left.length === 1) return only;
  if (only) {
    const named = left.slice(-MOST_NAMED).map((run) => `- ${run.id}, for ${asData(loadRun(run).state.input, 200)}`);
    const cause = `This connection has no run yet, and ${left.length} are unfinished. The latest:\n${named.join("\n")}`;
    throw new Problem(cause, `Call ${RESUME} with yours, or ${START} for new work.`);
  }
  const [latest] = latestRuns(agent, 1);
  if (evenIfEnded && latest?.driver === "host" && latest.ending && !isErased(latest)) return latest;
  throw new Problem("Nothing was done, because no run is going.", `Call ${START} first.`);
}

export function hostsRun(agent: string, id: string): RunRow {
  const run = findRun(id.toLowerCase());
  if (run?.agent === agent && run.driver === "host") return run;
  throw new Problem(`This server has no run called ${asData(id)}.`, `Call ${RESUME} with no id, or ${START}.`);
}

export async function takeRun(id: string): Promise<OwnedRun> {
  for (let attempt = 0; attempt < TAKE_ATTEMPTS; attempt++) {
    const run = OwnedRun.take(id);
    if (run) return run;
    await sleep(TAKE_PAUSE_MS);
  }
  throw new Problem(`Another connection has the run ${id}.`, "Carry on there, or close it first.", EXIT.unavailable);
}

/** Hosts' runs of this agent that have not ended and that no other connection has, oldest first. */
function freeRuns(agent: string, current?: string): RunRow[] {
  const isFree = (run: RunRow): boolean => run.id === current || !isOwned(run);
  return unendedRuns(agent).filter((run) => run.driver === "host" && isFree(run) && !isErased(run));
}

function countsInRun({ approvals }: Spec, index: number): boolean {
  const within = approvals[index]?.guard?.tally?.within;
  return within === "case" || within === "run";
}

function isHeldByCount(course: Course): boolean {
  const causes = waitsOf(course).flatMap((wait) => (wait.kind === "hold" ? wait.causes : []));
  return causes.some((cause) => cause.kind === "rule" && countsInRun(course.spec, cause.rule.index));
}
