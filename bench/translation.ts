// Sayback against the one-call reference, on the same replies' model and the same interviews. It is a simulation:
// recorded replies come from a loopback server at a model's pace, and a scripted author takes 20 s over each answer.
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { type LabelledInterview, readLabelledInterviews } from "../src/authoring/labelled-interviews.ts";
import { readToolList } from "../src/catalogue/stored.ts";
import { markInterview } from "../src/evaluate/mark.ts";
import { missLines, summaryLines } from "../src/evaluate/report.ts";
import { score } from "../src/evaluate/score.ts";
import { type Marked, summarise } from "../src/evaluate/summary.ts";
import { specOf } from "../src/interview/draft.ts";
import { createInterview, untilAsking } from "../src/interview/drive.ts";
import { newInterview } from "../src/interview/interview.ts";
import { liveModel } from "../src/model/live.ts";
import { type Model, ModelFailure } from "../src/model/model.ts";
import { readBack } from "../src/readback/readback.ts";
import { QUESTIONS } from "../src/spec/answers.ts";
import { lazyTranslator } from "../src/translate/lazy.ts";
import { costOf } from "./cost.ts";
import { referenceSpec, toolLines } from "./reference.ts";
import { type Call, replayServer, saveRecordings, tokensIn } from "./replay-server.ts";

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    "seconds-an-answer": { type: "string", default: "20" },
    "add-tools": { type: "string" },
    record: { type: "string" },
  },
});
const interviews = (positionals.length > 0 ? positionals : ["interviews"]).flatMap(readLabelledInterviews);
const addedTools = flags["add-tools"] ? readToolList(flags["add-tools"]) : [];
const answerMs = flags.record ? 0 : 1000 * Number(flags["seconds-an-answer"]);
/** So that the interviews, which run side by side, do not all want the processor at once. */
const STAGGER_MS = flags.record ? 0 : 700;

interface Run {
  marked?: Marked;
  waitMs: number;
  calls: Call[];
  unrecorded: number;
}

async function served(work: (model: Model) => Promise<Pick<Run, "marked" | "waitMs">>): Promise<Run> {
  const server = await replayServer({ paced: !flags.record, upstream: flags.record });
  try {
    const result = await work(
      liveModel({ provider: "openai", model: "relay", baseUrl: server.url, timeoutMs: 600_000 })((_, send) => send()),
    );
    return { ...result, calls: server.calls, unrecorded: server.unrecorded.length };
  } finally {
    server.close();
  }
}

function runSayback(labelled: LabelledInterview): Promise<Run> {
  return served(async (model) => {
    const { name, language, answers } = labelled;
    const catalogue = [...labelled.catalogue, ...addedTools];
    if (addedTools.length > 0) catalogue.sort((a, b) => a.name.localeCompare(b.name, "en"));
    const interview = newInterview({ name, language, timezone: "UTC", form: false });
    const translator = lazyTranslator(model, {});
    const actor = createInterview({ interview, catalogue, model, translator, readAhead: !flags.record }).start();
    let answeredAt = 0;
    for (const question of QUESTIONS) {
      await Promise.all([untilAsking(actor), sleep(answerMs)]);
      answeredAt = performance.now();
      actor.send({ type: "reply", value: answers[question] ?? "" });
    }
    await untilAsking(actor);
    const situation = actor.getSnapshot().context;
    readBack(specOf(situation));
    const waitMs = performance.now() - answeredAt;
    actor.stop();
    return { marked: markInterview(situation, { ...labelled, catalogue }), waitMs };
  });
}

/** It is not asked again with added tools: they are charged to its input, and its reply is taken to be the same. */
function runReference(labelled: LabelledInterview): Promise<Run> {
  return served(async (model) => {
    const startedAt = performance.now();
    const spec = await referenceSpec(model, labelled, labelled.catalogue).catch((error) => {
      if (!(error instanceof ModelFailure)) throw error;
    });
    const marked = spec ? { id: labelled.id, followUps: 0, ...score(spec, [], labelled) } : undefined;
    return { marked, waitMs: performance.now() - startedAt };
  });
}

function runAll(run: (labelled: LabelledInterview) => Promise<Run>): Promise<Run[]> {
  return Promise.all(interviews.map((labelled, index) => sleep(index * STAGGER_MS).then(() => run(labelled))));
}

function report(title: string, runs: Run[], extraInput: number): { wait: number; cost: number; uncached: number } {
  const mean = (part: (run: Run) => number): number => runs.reduce((sum, run) => sum + part(run), 0) / runs.length;
  const wait = mean((run) => run.waitMs) / 1000;
  const [cost = 0, uncached = 0] = [true, false].map(
    (caching) => mean((run) => costOf(run.calls, caching)) + extraInput,
  );
  const marked = runs.flatMap((run) => run.marked ?? []);
  const summary = summarise(marked);
  const rows = summaryLines(summary, {
    errors: `${summary.errors} in ${summary.checks} checks`,
    "wait, mean and longest": `${wait.toFixed(2)} s, ${(Math.max(...runs.map((run) => run.waitMs)) / 1000).toFixed(2)} s`,
    "calls, mean": mean((run) => run.calls.length).toFixed(1),
    "cost, mean": `${cost.toFixed(0)} (${uncached.toFixed(0)} with no caching)`,
  });
  console.log([`## ${title}`, ...marked.flatMap(missLines), ...rows, ""].join("\n"));
  return { wait, cost, uncached };
}

const [ours, theirs] = await Promise.all([runAll(runSayback), runAll(runReference)]);
if (flags.record) saveRecordings();
const unrecorded = [...ours, ...theirs].reduce((sum, run) => sum + run.unrecorded, 0);
if (unrecorded > 0) {
  console.error(`${unrecorded} requests have no recorded reply. Give --record the address of a model that can answer.`);
  process.exit(1);
}
const sayback = report("Sayback", ours, 0);
const reference = report("One call", theirs, tokensIn(toolLines(addedTools)));
if (!flags.record) {
  const ratio = (part: "cost" | "uncached"): string => (sayback[part] / reference[part]).toFixed(2);
  console.log(`Simulated on ${interviews.length} interviews.`);
  console.log(`Wait: 1/${(reference.wait / sayback.wait).toFixed(1)} of the reference's.`);
  console.log(`Cost: ${ratio("cost")} times the reference's (${ratio("uncached")} with no caching).`);
}
