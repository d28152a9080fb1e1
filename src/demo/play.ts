import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import * as z from "zod";
import { readAnswersFile } from "../authoring/answers-file.ts";
import { runHeadless } from "../authoring/headless.ts";
import { readToolList } from "../catalogue/stored.ts";
import { type BatteryResult, loadBattery, runBattery } from "../correcting/battery.ts";
import { hitchIn } from "../correcting/check.ts";
import { correctionPass } from "../correcting/pass.ts";
import { rehearserFor } from "../correcting/rehearser.ts";
import { Review, type Seen } from "../correcting/review.ts";
import { type Shown, shownBack } from "../correcting/showing.ts";
import { specOf } from "../interview/draft.ts";
import { answeredInterview } from "../interview/interview.ts";
import type { Model } from "../model/model.ts";
import { EXIT, Problem } from "../problem.ts";
import { caseSchema } from "../rehearsal/case.ts";
import { Memory } from "../rehearsal/memory.ts";
import { runCases } from "../rehearsal/simulate.ts";
import { parseShaped } from "../spec/document.ts";
import { specDigest } from "../spec/file.ts";
import type { Spec } from "../spec/spec.ts";
import { agentId } from "../store/agents.ts";
import { readText } from "../store/files.ts";
import { caseNumbers, createSimulation } from "../store/simulations.ts";
import { Asker } from "../translate/ask.ts";

const scriptSchema = z.strictObject({
  cases: z.array(caseSchema),
  correction: z.strictObject({ case: z.int().positive(), words: z.string() }),
});

export interface Played {
  spec: Spec;
  cases: Seen[];
  wrong: Seen;
  words: string;
  shown: Shown;
  battery: BatteryResult;
}

/** The example, through the same code as the commands, in a home of its own that is gone when it returns. */
export async function playDemo(folder: string, model: Model): Promise<Played> {
  const home = mkdtempSync(join(tmpdir(), "sayback-demo-"));
  const remove = (): void => rmSync(home, { recursive: true, force: true });
  process.env.SAYBACK_HOME = home;
  // Ctrl+C during the interview exits on the spot.
  process.once("exit", remove);
  return play(folder, model).finally(remove);
}

async function play(folder: string, model: Model): Promise<Played> {
  const path = join(folder, "demo.yaml");
  const { cases, correction } = parseShaped(readText(path, 1), path, scriptSchema);
  const { name, answers, language = "en" } = readAnswersFile(join(folder, "answers.yaml"));
  const catalogue = readToolList(join(folder, "tools.json"));
  const interview = answeredInterview({ name, answers, language, timezone: "Europe/London" });
  const { situation } = await runHeadless({ interview, catalogue, model });
  const [unread] = situation.interview.draft.unread;
  if (unread)
    throw new Problem(`The interview was not read: ${unread.failure?.detail}`, "Run it again.", EXIT.unavailable);

  const spec = specOf(situation);
  const agent = agentId(spec.name);
  const simulation = createSimulation({ agent, specDigest: specDigest(spec), model: model.name }, spec, cases, "demo");
  const sitting = {
    simulation,
    spec,
    modelFor: () => model,
    memory: new Memory(simulation),
    concurrency: cases.length,
  };
  const failure = await runCases(sitting, caseNumbers(simulation), () => {});
  if (failure) throw failure;

  const review = new Review(simulation, spec);
  const seen = caseNumbers(simulation).flatMap((number) => review.seen(number) ?? []);
  const wrong = seen[correction.case - 1] as Seen;
  const { words } = correction;
  const shown = shownBack(wrong, situation, await new Asker({ model }).round()(correctionPass(spec, catalogue, words)));
  for (const one of seen) {
    if (one === wrong) review.markCorrected(one, shown.correction);
    else if (!hitchIn(one.result)) review.markRight(one);
  }

  const corrected = specOf(shown.changed ?? situation);
  const rehearser = rehearserFor(agent, () => model);
  const battery = await runBattery(loadBattery(agent, corrected), { spec: corrected, rehearser });
  return { spec, cases: seen, wrong, words, shown, battery };
}
