import { existsSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { batteryToData } from "../../correcting/battery-report.ts";
import { playDemo } from "../../demo/play.ts";
import { RECORDING_FILE, readRecording, recordedModel } from "../../demo/recording.ts";
import { scenesOf } from "../../demo/scenes.ts";
import { Problem } from "../../problem.ts";
import { speaker } from "../../wording/wording.ts";
import { type CommonFlags, canPrompt, printMessage, printResult } from "../output.ts";
import { readingWidth } from "../reading.ts";
import { chosenLanguage } from "./authoring.ts";

// From dist/chunks, where this file ends up.
const EXAMPLE = fileURLToPath(new URL("../../examples/refund-requests", import.meta.url));

export async function demo(flags: CommonFlags & { recording?: string }): Promise<void> {
  const language = chosenLanguage(flags);
  const say = speaker(language, "demo");
  const file = flags.recording ?? join(EXAMPLE, RECORDING_FILE);
  if (!existsSync(file)) throw new Problem(`There is no recording at ${file}.`, "Make one with `npm run record:demo`.");
  const recording = readRecording(file);
  const played = await playDemo(EXAMPLE, recordedModel(recording.model, recording.replies));
  const scenes = scenesOf(played, recording, language, readingWidth());
  if (canPrompt(flags)) await (await import("../../demo/screening.ts")).screen(scenes, say("keys"));
  else {
    const { model, note } = recording;
    const text = scenes.flat().join("\n\n");
    printResult(flags, { recording: { model, note }, text, battery: batteryToData(played.battery) }, text);
  }
  printMessage(`\n${say("next")}`);
}
