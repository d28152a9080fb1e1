import { type Command, Option } from "commander";
import { addCommand, collect, countUpTo } from "../command.ts";

export function addRehearsing(program: Command): void {
  addCommand(program, "simulate <agent> [cases]", "rehearse an agent on past cases, with no real tool", [
    "sayback simulate refund-requests tickets.csv",
    "sayback simulate refund-requests tickets.xlsx --columns Subject,Description --first 20",
    `sayback simulate refund-requests --case "My kettle came cracked. Order 1042."`,
  ])
    .option("--case <text>", "a case in your own words; give it again for more", collect)
    .option("--past-runs", "rehearse its latest real runs, with what the tools really answered")
    .addOption(
      new Option("--resume [simulation]", "go on with the latest simulation, or this one").conflicts([
        "case",
        "pastRuns",
      ]),
    )
    .option("--columns <names>", "the columns that the agent sees, with commas between", (list) =>
      list.split(/\s*,\s*/),
    )
    .option("--sheet <name>", "the sheet to read, in a workbook with several")
    .option("--first <count>", "rehearse only the first cases", countUpTo(50_000))
    .addOption(
      new Option("--afresh", "start over: forget your earlier answers and ask the model again").conflicts("resume"),
    )
    .option("--dry-run", "show the cases as they were read, and run nothing")
    .option("--all", "tell every case step by step, however many there are")
    .option("--html <file>", "save a copy of the report's page, which erasure does not reach")
    .option("--concurrency <count>", "how many requests to have with the model at once", countUpTo(64), 6)
    .action(async (agent, cases, flags) => (await import("../commands/simulate.ts")).simulate(agent, cases, flags));

  addCommand(program, "erase", "erase cases and runs' data for good, or set how long they are kept", [
    "sayback erase --subject ana@example.com",
    "sayback erase --simulation sim-4f0c21aa",
    "sayback erase --agent refund-requests",
    "sayback erase --retention 30",
  ])
    .option("--subject <text>", "every case and run that mentions this name, address or number")
    .option("--simulation <id>", "one simulation's cases")
    .option("--run <id>", "one live run's data")
    .option("--agent <agent>", "one agent's cases and runs")
    .addOption(
      new Option("--retention <days>", "from now on, erase everything this many days after it came")
        .argParser(countUpTo(36_500))
        .conflicts(["subject", "simulation", "run", "agent"]),
    )
    .action(async (flags) => (await import("../commands/erase.ts")).erase(flags));
}
