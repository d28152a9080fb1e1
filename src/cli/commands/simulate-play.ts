import { groupedBy } from "../../data/lists.ts";
import type { ModelFailure } from "../../model/model.ts";
import { topicOf } from "../../rehearsal/memory.ts";
import { type Lack, playGap } from "../../rehearsal/playing.ts";
import { casesToRun, runCases, type Sitting } from "../../rehearsal/simulate.ts";
import { caseNumbers, readCase, readResult } from "../../store/simulations.ts";
import { speaker } from "../../wording/wording.ts";
import { showProgress } from "../progress.ts";

/** Runs what there is to run. With `mayAsk`, the author then supplies what cases lacked, and those go on. */
export async function runAndPlay(sitting: Sitting, mayAsk: boolean): Promise<ModelFailure | undefined> {
  const skipped = new Set<string>();
  let isAsking = mayAsk;
  for (;;) {
    const failure = await runShown(sitting);
    const lacks = isAsking && !failure ? lacksOf(sitting).filter((lack) => !skipped.has(keyOf(lack))) : [];
    if (lacks.length === 0) return failure;
    isAsking = await askAbout(sitting, lacks, skipped);
  }
}

async function runShown(sitting: Sitting): Promise<ModelFailure | undefined> {
  const numbers = casesToRun(sitting);
  if (numbers.length === 0) return undefined;
  const { cases } = sitting.simulation;
  const progress = showProgress(speaker(sitting.spec.language, "rehearsal")("progress"), cases, cases - numbers.length);
  const stop = new AbortController();
  const abort = (): void => stop.abort();
  process.once("SIGINT", abort);
  try {
    return await runCases(sitting, numbers, progress.advance, stop.signal);
  } finally {
    process.off("SIGINT", abort);
    progress.end();
  }
}

/** What most cases lack comes first, since one answer may serve them all. False once the author has had enough. */
async function askAbout({ spec, memory }: Sitting, lacks: Lack[], skipped: Set<string>): Promise<boolean> {
  const { runDialog } = await import("../../ui/run-dialog.ts");
  for (const alike of groupedBy(lacks, ({ gap }) => topicOf(gap)).sort((a, b) => b.length - a.length)) {
    for (const [place, lack] of alike.entries()) {
      if (memory.recall(lack.case, lack.gap)) continue;
      const waiting = new Set(alike.slice(place).map(({ number }) => number)).size;
      const played = await runDialog(() => playGap(spec, lack, waiting), spec.language);
      if (played === "enough") return false;
      if (played === "skip") skipped.add(keyOf(lack));
      else memory.remember(lack.number, lack.case, lack.gap, played.scope, played.filling);
    }
  }
  return true;
}

function lacksOf({ simulation }: Sitting): Lack[] {
  return caseNumbers(simulation).flatMap((number) => {
    const [one, result] = [readCase(simulation, number), readResult(simulation, number)];
    if (one.state !== "kept" || result.state !== "kept") return [];
    return result.value.gaps.map((gap) => ({ number, case: one.value, gap }));
  });
}

function keyOf({ number, gap }: Lack): string {
  return JSON.stringify([number, gap]);
}
