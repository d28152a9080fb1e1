import { type Command, Option } from "commander";
import { addCommand, countUpTo } from "../command.ts";

export function addOperating(program: Command): void {
  addCommand(program, "setup", "connect a model, and set prices and ceilings", [
    "sayback setup",
    "sayback setup --provider ollama --model qwen3:8b",
    "sayback setup --provider anthropic --for agents --effort high",
    "sayback setup --price 2/10 --authoring-ceiling 20",
  ])
    .option("--provider <name>", "anthropic, openai (any compatible server), ollama, lmstudio or llamacpp")
    .option("--base-url <address>", "where it is served, if not at its usual address")
    .option("--connection <name>", "the connection to use or change, or a name for a new one")
    .option("--key-env <variable>", "the environment variable that holds its key")
    .addOption(new Option("--key-stdin", "read its key from stdin, into the system keychain").conflicts("keyEnv"))
    .option("--model <name>", "the model to use")
    .addOption(new Option("--effort <level>", "how hard it thinks").choices(["low", "medium", "high", "xhigh", "max"]))
    .addOption(new Option("--for <role>", "choose for one role, not both").choices(["authoring", "agents"]))
    .option("--no-authoring", "switch the authoring model off: authors pick from lists")
    .option("--price <in/out>", "its price for a million tokens; /cache-read/cache-write may follow")
    .option("--authoring-ceiling <amount>", "the most that a day's authoring may cost")
    .option("--run-ceiling <amount>", "the most that one run may cost")
    .option("--simulation-ceiling <amount>", "the most that one simulation may cost")
    .option("--currency <code>", "the currency of the price and ceilings given")
    .option("--remove <connection>", "forget a connection, its key and the choices that point to it")
    .option("--show", "show what is set")
    .action(async (flags) => (await import("../commands/setup.ts")).setup(flags));

  addCommand(program, "doctor", "check the set-up, and say how to mend it", ["sayback doctor"]).action(async (flags) =>
    (await import("../commands/doctor.ts")).doctor(flags),
  );

  const groupings = ["purpose", "agent", "model", "day", "run", "simulation"];
  addCommand(program, "spend", "show where the money went", ["sayback spend", "sayback spend --by day --days 7"])
    .option("--days <count>", "how many days to cover, today included", countUpTo(36_500), 30)
    .addOption(new Option("--by <grouping>", "show one breakdown").choices(groupings))
    .option("--agent <id>", "count one agent's calls only")
    .action(async (flags) => (await import("../commands/spend.ts")).spend(flags));

  addCommand(program, "trail", "read the record of calls, approvals and changes, or verify it", [
    "sayback trail --kind approval",
    "sayback trail --verify",
  ])
    .option("--last <count>", "how many of the latest entries to show", countUpTo(1_000_000), 20)
    .option("--kind <kind>", "show one kind only, such as call, approval or setting")
    .option("--agent <id>", "show one agent's entries only")
    .option("--verify", "check that no entry has been edited or removed")
    .addOption(new Option("--head <head>", "check too against a head that --verify printed").implies({ verify: true }))
    .action(async (flags) => (await import("../commands/trail.ts")).trail(flags));
}
