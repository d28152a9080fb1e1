import type { Choice } from "../interview/context.ts";
import { createInterview, playChoices } from "../interview/drive.ts";
import type { Situation } from "../interview/stage.ts";
import { meteredModel, type UsageTotals } from "../model/usage.ts";
import { EXIT } from "../problem.ts";
import { lazyTranslator } from "../translate/lazy.ts";

const NO_USAGE: UsageTotals = { calls: 0, inputTokens: 0, outputTokens: 0 };

/** Runs the machine with no terminal, until it has a question that `choices` do not answer. */
export async function runHeadless(
  start: Situation,
  choices: Choice[] = [],
): Promise<{ situation: Situation; usage: UsageTotals; approved: boolean }> {
  const metered = start.model && meteredModel(start.model);
  const stop = new AbortController();
  const translator = lazyTranslator(metered?.model, start.interview.known, stop.signal);
  const actor = createInterview({ ...start, translator });
  actor.start();
  const interrupt = (): never => process.exit(EXIT.interrupted);
  process.once("SIGINT", interrupt);
  try {
    await playChoices(actor, choices);
    const snapshot = actor.getSnapshot();
    const { interview, catalogue, model } = snapshot.context;
    const approved = snapshot.matches("approved");
    return { situation: { interview, catalogue, model }, usage: metered?.usage() ?? NO_USAGE, approved };
  } finally {
    process.off("SIGINT", interrupt);
    actor.stop();
    stop.abort();
  }
}
