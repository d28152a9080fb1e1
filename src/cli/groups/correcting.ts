import { type Command, Option } from "commander";
import { addCommand, countUpTo } from "../command.ts";

export function addCorrecting(program: Command): void {
  addCommand(program, "review <agent>", "go through rehearsed cases, and say what was right and what was not", [
    "sayback review refund-requests",
    "sayback review refund-requests --right 1,2,4,5",
    'sayback review refund-requests --case 3 --words "Damaged goods go to the warehouse." --yes',
  ])
    .option("--simulation <id>", "review this simulation, and not the latest")
    .option("--right <cases>", "these cases went right: numbers with commas between, or all")
    .addOption(
      new Option("--case <number>", "the case to look at or correct").argParser(countUpTo(50_000)).conflicts("right"),
    )
    .option("--words <text>", "what should have happened, in your own words; kept only with --yes")
    .addOption(new Option("--expect <json>", "what should have happened, as checks; needs no model").conflicts("words"))
    .option("--step <step>", "the step at which it went wrong, by number or id")
    .option("--no-change", "keep the correction as a test, and leave the job as it is")
    .addOption(
      new Option("--forget <case>", "take a case out of the tests, by number or id").conflicts(["right", "case"]),
    )
    .action(async (agent, flags) => (await import("../commands/review.ts")).review(agent, flags));

  addCommand(program, "test <agent>", "run every reviewed case again, and compare with the approved version", [
    "sayback test refund-requests",
    "sayback test refund-requests --repeat 5 --junit results.xml",
  ])
    .option("--repeat <count>", "try each case this many times afresh; all must pass", countUpTo(100))
    .option("--junit <file>", "also write the results as JUnit XML")
    .action(async (agent, flags) => (await import("../commands/test.ts")).test(agent, flags));

  addCommand(program, "demo", "watch a recording, from the interview to a correction, in a minute", ["sayback demo"])
    .option("--recording <file>", "play this recording, and not the one shipped")
    .action(async (flags) => (await import("../commands/demo.ts")).demo(flags));
}
