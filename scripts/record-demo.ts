// Makes or refreshes the recording that `sayback demo` plays, with the model that Sayback is set to use.
// Replies that are already in it are not asked for again, so it can be run until nothing is left unanswered.
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { batteryToText } from "../src/correcting/battery-report.ts";
import { playDemo } from "../src/demo/play.ts";
import { RECORDING_FILE, readRecording, recordedModel } from "../src/demo/recording.ts";
import { ModelFailure } from "../src/model/model.ts";
import { EXIT, Problem } from "../src/problem.ts";
import { openModel } from "../src/spend/paid-model.ts";
import { writeText } from "../src/store/files.ts";

const EXAMPLE = fileURLToPath(new URL("../examples/refund-requests", import.meta.url));
const { note, out } = parseArgs({
  options: { note: { type: "string" }, out: { type: "string", default: join(EXAMPLE, RECORDING_FILE) } },
}).values;
/** Replies to a recording that is not whole yet, which must not replace one that is. */
const partial = `${out}.partial`;

async function record(): Promise<void> {
  if (!note) throw new Problem("The demo says how its recording was made.", 'Give that with --note "…".');
  const live = (await openModel("agents"))?.({ agent: "demo", simulation: "demo" });
  if (!live) throw new Problem("No model is set.", "Set SAYBACK_PROVIDER, SAYBACK_MODEL and SAYBACK_BASE_URL.");
  const earlier = [out, partial].filter(existsSync).map(readRecording);
  const known = Object.assign({}, ...earlier.map(({ model, replies }) => (model === live.name ? replies : {})));
  const model = recordedModel(live.name, known, live);
  const played = await playDemo(EXAMPLE, model).catch((error: unknown) => {
    if (error instanceof ModelFailure || error instanceof Problem) return error;
    throw error;
  });

  const asked = [...model.used].sort(([a], [b]) => (a < b ? -1 : 1));
  const texts = await Promise.all(asked.map(([, reply]) => reply.catch(() => undefined)));
  const replies = Object.fromEntries(asked.map(([key], index) => [key, texts[index]]));
  const save = (path: string): void =>
    writeText(path, `${JSON.stringify({ model: live.name, note, replies }, null, 2)}\n`);
  const unanswered = texts.filter((text) => text === undefined).length;
  save(partial);
  if (unanswered > 0 || played instanceof Error) {
    const cause = played instanceof Error ? ` ${played.message}` : "";
    throw new Problem(
      `${unanswered} of ${asked.length} requests have no reply.${cause}`,
      "Run this again.",
      EXIT.unavailable,
    );
  }
  const { battery, cases, wrong } = played;
  console.log(batteryToText(battery));
  const statuses = battery.cases.filter(({ order }) => !order).map(({ status }) => status);
  if (!battery.passed || String(statuses) !== String(cases.map((one) => (one === wrong ? "fixed" : "held")))) {
    const next = `To see what happened: sayback demo --recording ${partial}`;
    throw new Problem("Every request has its reply, but they do not show one case fixed and the rest held.", next, 1);
  }
  save(out);
  rmSync(partial);
  console.log(`\nRecorded ${asked.length} replies in ${out}`);
}

await record().catch((error: unknown) => {
  if (!(error instanceof Problem)) throw error;
  console.error(`${error.message}\n${error.next}`);
  process.exitCode = error.exitCode;
});
