import { type Command, Option } from "commander";
import { addCommand, volumeOption } from "../command.ts";

export function addReading(program: Command): void {
  addCommand(program, "read <agent>", "say an agent's job back in plain words", [
    "sayback read refund-requests",
    "sayback read refund-requests --said --diagram",
    "sayback read refund-requests --approved --html > refunds.html",
  ])
    .option("--said", "show the author's words behind each sentence")
    .option("--diagram", "add a diagram of the steps and what may go wrong")
    .addOption(volumeOption())
    .option("--approved", "read the approved version, not the draft")
    .addOption(new Option("--markdown", "print it as Markdown").conflicts("html"))
    .option("--html", "print it as one self-contained web page")
    .action(async (agent, flags) => (await import("../commands/read.ts")).read(agent, flags));

  addCommand(program, "diff <agent>", "say what has changed since an agent was approved", [
    "sayback diff refund-requests",
  ]).action(async (agent, flags) => (await import("../commands/diff.ts")).diff(agent, flags));
}
