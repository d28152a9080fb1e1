import { type Command, Option } from "commander";
import { QUESTIONS } from "../../spec/answers.ts";
import { LANGUAGES } from "../../wording/languages.ts";
import { addCommand, refuseUnknownCommand, volumeOption } from "../command.ts";

export function addAuthoring(program: Command): void {
  withModelFlags(
    addCommand(program, "new", "answer the seven questions", [
      "sayback new",
      "sayback new --form",
      "sayback new --template ticket-triage",
      "sayback new --from procedure.docx",
      "sayback new --answers answers.yaml --tools tools.json --json",
    ]),
  )
    .option("--answers <file>", "take the answers from a file, ask nothing and save a draft")
    .option("--tools <file>", "use this tool list (an MCP tools/list result) as the catalogue")
    .option("--form", "use no model: pick from lists")
    .addOption(volumeOption())
    .addOption(
      new Option("--template [name]", "start from a common job's answers").conflicts(["answers", "replay", "from"]),
    )
    .addOption(
      new Option("--from <file>", "start from your own procedure: text, Markdown or .docx").conflicts([
        "answers",
        "replay",
      ]),
    )
    .option("--record <file>", "save the session, to replay it")
    .addOption(
      new Option("--replay <file>", "make the same draft again from a recording").conflicts(["record", "form"]),
    )
    .addOption(languageOption())
    .action(async (flags) => (await import("../commands/new.ts")).newAgent(flags));

  withModelFlags(
    addCommand(program, "edit <agent>", "change one answer and keep the rest", [
      "sayback edit refund-requests",
      "sayback edit refund-requests --new-tools --yes",
      'sayback edit refund-requests --question approvals --answer "Refunds over 300 go to finance."',
    ]),
  )
    .addOption(new Option("--question <name>", "the answer to change").choices(QUESTIONS))
    .option("--answer <text>", "the new answer to --question; nothing is asked")
    .addOption(
      new Option("--answers <file>", "take the new answers from a file; nothing is asked").conflicts([
        "answer",
        "question",
      ]),
    )
    .option("--tools <file>", "use this tool list as the catalogue")
    .option("--form", "use no model: pick from lists")
    .addOption(
      new Option("--new-tools", "take up tools that were connected, sampled or changed since").conflicts([
        "question",
        "answer",
        "answers",
        "tools",
      ]),
    )
    .action(async (agent, flags) =>
      flags.newTools
        ? (await import("../commands/new-tools.ts")).editForNewTools(agent, flags)
        : (await import("../commands/edit.ts")).edit(agent, flags),
    );

  withModelFlags(
    addCommand(program, "approve <agent>", "settle what is open, hear the job back and approve it", [
      "sayback approve refund-requests",
      "sayback approve agent.yaml --yes",
    ]),
  )
    .addOption(volumeOption())
    .action(async (agent, flags) => (await import("../commands/approve.ts")).approve(agent, flags));

  addCommand(program, "list", "your agents, and what each needs next", ["sayback list --json"])
    .addOption(languageOption())
    .action(async (flags) => (await import("../commands/list.ts")).list(flags));
}

/** Call it last: a command added later would inherit its leniency, which is only there to name an unknown command. */
export function addHome(program: Command): void {
  withModelFlags(program)
    .addOption(languageOption())
    .allowExcessArguments()
    .passThroughOptions()
    .action(async (flags) => {
      refuseUnknownCommand(program);
      await (await import("../commands/home.ts")).home(flags);
    });
}

export function withModelFlags(command: Command, work = "reads the answers"): Command {
  return command
    .option("--provider <name>", "anthropic, openai (any compatible server) or none")
    .option("--model <name>", `the model that ${work}`)
    .option("--base-url <address>", "where that model is served");
}

function languageOption(): Option {
  return new Option("--language <code>", "the language to use, if not the locale's").choices(LANGUAGES);
}
