import { chooseTarget } from "../../model/choose.ts";
import { isLoopback } from "../../model/connection.ts";
import { explainFailure } from "../../model/failure-words.ts";
import { isRefusal } from "../../model/model.ts";
import { EXIT, Problem } from "../../problem.ts";
import { hanging } from "../../readback/text.ts";
import type { Case } from "../../rehearsal/case.ts";
import { estimateCost } from "../../rehearsal/estimate.ts";
import type { CaseFile } from "../../rehearsal/files/case-file.ts";
import { Memory } from "../../rehearsal/memory.ts";
import { caseInWords } from "../../rehearsal/playing.ts";
import { reportOf } from "../../rehearsal/report/report.ts";
import { casesToRun } from "../../rehearsal/simulate.ts";
import { specDigest } from "../../spec/file.ts";
import type { Spec } from "../../spec/spec.ts";
import { ceilingsOf } from "../../spend/money.ts";
import { openModel } from "../../spend/paid-model.ts";
import { isFree, type Price, priceOf, type Served } from "../../spend/prices.ts";
import { priceFault } from "../../spend/refusals.ts";
import { type Agent, loadAgent } from "../../store/agents.ts";
import { keptValue } from "../../store/content.ts";
import { retentionDays } from "../../store/content-places.ts";
import { readSettings } from "../../store/settings.ts";
import * as store from "../../store/simulations.ts";
import { digest } from "../../text/digest.ts";
import { moneyToText } from "../../text/money.ts";
import { speaker } from "../../wording/wording.ts";
import { confirmed } from "../confirm.ts";
import { hasModel } from "../next-step.ts";
import { canPrompt, printMessage, printResult } from "../output.ts";
import { readingWidth, typed } from "../reading.ts";
import { runAndPlay } from "./simulate-play.ts";
import { showReport } from "./simulate-report.ts";
import { type SimulateFlags, sourceFor, tell } from "./simulate-source.ts";

export async function simulate(reference: string, path: string | undefined, flags: SimulateFlags): Promise<void> {
  const agent = loadAgent(reference);
  const say = speaker(agent.spec.language, "rehearsal");
  const noModel = new Problem(say("noModel"), say("noModel.next"), EXIT.unavailable);
  // Before the author is asked for cases that nothing could play.
  if (canPrompt(flags) && !flags.dryRun && !hasModel()) throw noModel;
  const source = await sourceFor(agent, path, flags);
  if (flags.dryRun) return showCases(agent.spec, "id" in source ? storedCases(source) : source, flags);

  const settings = await readSettings();
  const target = chooseTarget("agents", settings);
  const modelFor = await openModel("agents", { concurrency: flags.concurrency });
  if (!target || !modelFor) throw noModel;
  const price = await priceOf(target, settings);
  const fault = priceFault(target, price, ceilingsOf(settings), ["run", "simulation"]);
  if (fault || !price) throw fault;

  const mayStart = (spec: Spec, cases: Case[]): Promise<boolean> =>
    announce({ ...agent, spec }, cases, target, price, flags);
  const simulation = await openSimulation(agent, source, target.model, flags, mayStart);
  if (!simulation) return tell(say("notStarted"));
  const spec = store.simulatedSpec(simulation);
  const resume = { ...typed(agent), id: simulation.id };
  const lock = await store.lockSimulation(simulation, spec.language);
  const memory = new Memory(simulation);
  if (flags.afresh) memory.forget();
  const sitting = { simulation, spec, modelFor, price, memory, concurrency: flags.concurrency };
  const failure = await runAndPlay(sitting, canPrompt(flags)).catch((error) => {
    const isInterrupted = error?.name === "AbortError" || error?.exitCode === EXIT.interrupted;
    throw isInterrupted ? new Problem(say("interrupted"), say("resume.next", resume), EXIT.interrupted) : error;
  });

  const report = reportOf(simulation, spec);
  if (report.notRun === 0) store.markFinished(simulation);
  if (report.groups.length > 0 || flags.json || !failure)
    await showReport(report, "id" in source ? [] : source.badRows, flags);
  lock.release();
  if (failure) {
    const model = modelFor({ agent: agent.id, simulation: simulation.id });
    const why = hanging(explainFailure(failure, model, spec.language), readingWidth());
    throw new Problem(why, say("resume.next", resume), isRefusal(failure) ? EXIT.overCeiling : EXIT.unavailable);
  }
  printMessage("");
  if (report.groups.some(({ outcome }) => outcome === "lacking")) printMessage(say("next.play", resume));
  printMessage(say("next.review", resume));
}

/** The same cases, version and model are the same simulation, which goes on from where it was. */
async function openSimulation(
  { id: agent, spec }: Pick<Agent, "id" | "spec">,
  source: CaseFile | store.Simulation,
  model: string,
  flags: SimulateFlags,
  mayStart: (spec: Spec, cases: Case[]) => Promise<boolean>,
): Promise<store.Simulation | undefined> {
  const say = speaker(spec.language, "rehearsal");
  const made = { agent, specDigest: specDigest(spec), model };
  if ("id" in source) {
    if (source.model !== model)
      throw new Problem(say("resume.model", { model: source.model }), say("resume.model.next"));
    if (source.specDigest !== made.specDigest) tell(say("resume.older"));
    const numbers = casesToRun({ simulation: source, memory: new Memory(source) });
    const { cases } = storedCases(source, numbers);
    tell(say("resume", { id: source.id, left: numbers.length, count: source.cases }));
    return cases.length === 0 || (await mayStart(store.simulatedSpec(source), cases)) ? source : undefined;
  }
  const given = digest(source.cases);
  const isSame = (other: store.Simulation): boolean =>
    other.specDigest === made.specDigest && other.model === model && store.sourceOf(other) === given;
  const earlier = !flags.afresh && store.listSimulations(agent).find(isSame);
  if (earlier) return openSimulation({ id: agent, spec }, earlier, model, flags, mayStart);
  return (await mayStart(spec, source.cases)) ? store.createSimulation(made, spec, source.cases, given) : undefined;
}

/** Says how many cases, what they may cost and where they go. Only what is free and stays here needs no yes. */
async function announce(
  { id, spec }: Agent,
  cases: Case[],
  target: Served,
  price: Price,
  flags: SimulateFlags,
): Promise<boolean> {
  const { language } = spec;
  const say = speaker(language, "rehearsal");
  const [{ model }, url] = [target, new URL(target.baseUrl)];
  const lengths = cases.map(({ input }) => input.length);
  const { cost, measured } = estimateCost(id, spec, model, price, lengths);
  const ceiling = ceilingsOf(await readSettings()).simulation;
  const amounts = { cost: moneyToText(cost, language), ceiling: moneyToText(ceiling, language), measured };
  tell(say("start.cases", { count: cases.length }));
  tell(say("start.where", { model, host: url.host, local: String(isLoopback(url)), days: retentionDays() }));
  tell(
    isFree(price) ? say("start.free") : say("start.cost", { ...amounts, over: String(cost.amount > ceiling.amount) }),
  );
  printMessage("");
  if (isFree(price) && isLoopback(url)) return true;
  return confirmed(flags, language, say("start"), { yes: say("start.yes"), no: say("start.no") });
}

function storedCases(simulation: store.Simulation, numbers = store.caseNumbers(simulation)): CaseFile {
  const cases = numbers.flatMap((number) => keptValue(store.readCase(simulation, number)) ?? []);
  return { cases, badRows: [], columns: [] };
}

function showCases(spec: Spec, file: CaseFile, flags: SimulateFlags): void {
  const lines = file.cases.map((one, index) => hanging(caseInWords(spec, index + 1, one, 400), readingWidth()));
  const { cases, badRows, columns } = file;
  printResult(flags, { cases, badRows, columns }, lines.join("\n"));
  tell(speaker(spec.language, "rehearsal")("dryRun.next", { count: file.cases.length }));
}
