import { Argument, type Command, Option } from "commander";
import { addCommand, countUpTo } from "../command.ts";
import { withModelFlags } from "./authoring.ts";

export function addRunning(program: Command): void {
  withModelFlags(
    addCommand(program, "run <agent> [text]", "have an agent do its job once, with its real tools", [
      'sayback run refund-requests "Order A7 came broken. Please refund it."',
      "sayback run refund-requests --id ticket-4821 < ticket.json",
      "sayback run refund-requests --crontab",
      "sayback run refund-requests --resume",
    ]),
    "does the job",
  )
    .option("--file <path>", "read what came in from a file; piped input is read too")
    .option("--id <id>", "the sender's id for it, so that a second delivery does nothing")
    .addOption(new Option("--resume [run]", "carry on with a run, or with all that were interrupted").conflicts("id"))
    .addOption(new Option("--crontab", "print the crontab line for its schedule").conflicts(["id", "file", "resume"]))
    .addOption(new Option("--if-due", "run only if its scheduled time has just come").conflicts(["id", "resume"]))
    .option("-q, --quiet", "print problems only")
    .action(async (agent, text, flags) => (await import("../commands/run.ts")).run(agent, text, flags));

  withModelFlags(
    addCommand(program, "inbox", "decide held calls, answer questions and pick up what was handed over", [
      "sayback inbox",
      "sayback inbox approve 12",
      'sayback inbox reject 12 "That order was refunded by hand."',
    ]),
    "carries the run on",
  )
    .addArgument(new Argument("[action]").choices(["approve", "reject", "answer", "done"]))
    .argument("[number]", "the item's number in the inbox")
    .argument("[text]", "the reason for a rejection, or the answer")
    .option("--agent <agent>", "show one agent's items only")
    .option("--keep", "make a rejection a regression case, without being asked")
    .addOption(new Option("--scripted <state>", "let scripts decide, with no terminal").choices(["on", "off"]))
    .action(async (action, number, text, flags) =>
      (await import("../commands/inbox.ts")).inbox({ action, number, text }, flags),
    );

  addCommand(program, "runs [run]", "list an agent's runs, or tell one as a story", [
    "sayback runs",
    "sayback runs refund-requests",
    "sayback runs 3f9a1c07",
    "sayback runs 3f9a1c07 --case >> cases.jsonl",
  ])
    .option("--last <count>", "how many of the latest to list", countUpTo(1_000_000), 20)
    .option("--case", "print the run as a case, with what its tools really answered")
    .addOption(new Option("--keep", "add the run to the agent's regression cases").conflicts(["case", "end"]))
    .addOption(new Option("--end", "give the run up, and withdraw what it is waiting for").conflicts("case"))
    .action(async (reference, flags) => (await import("../commands/runs.ts")).runs(reference, flags));
}
