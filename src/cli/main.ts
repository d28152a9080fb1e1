#!/usr/bin/env node
import { Command, CommanderError } from "commander";
import { version } from "../../package.json";
import { EXIT, Problem } from "../problem.ts";
import { withCommonFlags } from "./command.ts";
import { addAuthoring, addHome } from "./groups/authoring.ts";
import { addCorrecting } from "./groups/correcting.ts";
import { addEval } from "./groups/eval.ts";
import { addExporting } from "./groups/exporting.ts";
import { addOperating } from "./groups/operating.ts";
import { addReading } from "./groups/reading.ts";
import { addRehearsing } from "./groups/rehearsing.ts";
import { addRunning } from "./groups/running.ts";
import { addTools } from "./groups/tools.ts";
import { addTrusting } from "./groups/trusting.ts";
import { addWhatif } from "./groups/whatif.ts";
import { groupByJourney } from "./help.ts";
import { printMessage } from "./output.ts";

const program = new Command("sayback")
  .description("Answer seven questions about a job, hear it said back, and get an agent that is held to those words.")
  .version(version)
  .enablePositionalOptions()
  .configureOutput({ writeErr: (text) => printMessage(text.replace(/\n$/, "")) })
  .exitOverride();
withCommonFlags(program, ["sayback", "sayback demo", "sayback read refund-requests", "sayback help simulate"]);

// A group only declares its commands. Each action imports its own code, so that no command pays for another.
for (const addGroup of [
  addAuthoring,
  addReading,
  addWhatif,
  addRehearsing,
  addCorrecting,
  addExporting,
  addTrusting,
  addRunning,
  addOperating,
  addTools,
  addEval,
])
  addGroup(program);
groupByJourney(program);
addHome(program);

// A flag means the same before the command's name as after it.
program.hook("preAction", (_, command) => {
  for (let parent = command.parent; parent; parent = parent.parent) {
    for (const [flag, value] of Object.entries(parent.opts())) {
      if (parent.getOptionValueSource(flag) === "cli") command.setOptionValue(flag, value);
    }
  }
  if (command.opts().color === false) process.env.NO_COLOR = "1";
});

// A reader that has seen enough, such as `head`, is no reason to abandon the work.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code === "EPIPE") return;
  const next = "The command's work stands. Free some space, or send its output elsewhere.";
  process.exitCode = report(new Problem(`Could not print the result: ${error.message}.`, next));
});
// With stderr gone there is nowhere to say so, and trying would fail again for ever.
process.stderr.on("error", () => {});

try {
  await program.parseAsync();
} catch (error) {
  process.exitCode = report(error);
}

function report(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : EXIT.badInput;
  if (error instanceof Problem) {
    printMessage(`${error.message}\n${error.next}`.trim());
    return error.exitCode;
  }
  const detail = error instanceof Error && process.env.SAYBACK_DEBUG ? error.stack : String(error);
  printMessage(`Sayback met something it did not expect: ${detail}\nRun it again with SAYBACK_DEBUG=1 and report it.`);
  return EXIT.checkFailed;
}
