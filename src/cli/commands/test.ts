import { type BatteryResult, loadBattery, runBattery } from "../../correcting/battery.ts";
import { batteryToData, batteryToJunit, batteryToText } from "../../correcting/battery-report.ts";
import { EXIT } from "../../problem.ts";
import { specDigest } from "../../spec/file.ts";
import { type Agent, approvedDigest, loadAgent, loadVersion } from "../../store/agents.ts";
import { isReviewed } from "../../store/evidence.ts";
import { writeText } from "../../store/files.ts";
import { speaker } from "../../wording/wording.ts";
import { type CommonFlags, printMessage, printResult } from "../output.ts";
import { showProgress } from "../progress.ts";
import { readingWidth, typed } from "../reading.ts";
import { openRehearser, whereItGoes } from "./rehearser.ts";
import { tell } from "./simulate-source.ts";

interface TestFlags extends CommonFlags {
  repeat?: number;
  junit?: string;
}

export async function test(reference: string, flags: TestFlags): Promise<void> {
  if (!(await testAgent(loadAgent(reference), flags))) process.exitCode = EXIT.checkFailed;
}

/** Runs the battery on the draft, and reports. True if it passed. */
export async function testAgent(agent: Agent, flags: TestFlags): Promise<boolean> {
  const { id, spec } = agent;
  const say = speaker(spec.language, "review");
  const battery = loadBattery(id, spec);
  const [digest, approvedAs] = [specDigest(spec), approvedDigest(id)];
  const count = battery.trials.length;
  let result: BatteryResult = {
    agent: id,
    spec,
    passed: false,
    repeat: 1,
    cases: [],
    retired: battery.retired,
    freshTurns: 0,
  };
  if (count > 0) {
    const rehearser = await openRehearser(agent);
    const approved = approvedAs ? loadVersion(id, approvedAs) : undefined;
    const against = approvedAs && approvedAs !== digest ? "approved" : "reviewed";
    tell(`${say("test.start", { count, against })} ${whereItGoes(agent, rehearser)}`);
    const progress = showProgress(say("test.progress"), count);
    const testing = { spec, approved, rehearser, repeat: flags.repeat, onCase: progress.advance };
    result = await runBattery(battery, testing).finally(progress.end);
    printMessage("");
  }
  printResult(flags, { digest, approved: approvedAs, ...batteryToData(result) }, batteryToText(result, readingWidth()));
  if (flags.junit !== undefined) writeText(flags.junit, batteryToJunit(result));
  printMessage("");
  tell(say(count === 0 ? "test.empty" : result.passed ? "test.passed" : "test.failed"));
  for (const line of nextSteps(agent, result, approvedAs === digest)) printMessage(line);
  return result.passed;
}

function nextSteps(agent: Agent, { cases, passed, spec }: BatteryResult, isApproved: boolean): string[] {
  const say = speaker(spec.language, "review");
  const values = typed(agent);
  if (cases.length === 0) return [say("next.simulate", values), say("next.review", values)];
  if (passed) {
    const next = !isReviewed(agent.id, specDigest(spec)) ? "confirm" : isApproved ? "promote" : "approve";
    return [say(`next.${next}`, values)];
  }
  const steps = cases.flatMap(({ faults, order, place }) => {
    if (!faults) return [];
    if (faults.hitch?.cause === "lacking") return say("next.supply", values);
    if (faults.hitch?.cause === "model") return say("next.retry", values);
    if (faults.hitch) return say("next.afresh", values);
    if (order) return say("next.orders", values);
    if (place.kind === "run") return [say("next.edit", values), say("next.forget", { ...values, id: place.id })];
    return say("next.look", { ...values, id: place.id });
  });
  return [...new Set(steps)];
}
