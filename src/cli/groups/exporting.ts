import { type Command, Option } from "commander";
import { TARGET_NAMES } from "../../export/target-names.ts";
import { LANGUAGES } from "../../wording/languages.ts";
import { addCommand } from "../command.ts";

export function addExporting(program: Command): void {
  const gathered = (value: string, earlier: string[] = []): string[] => [...earlier, value];

  addCommand(program, "export <agent>", "write an agent for another platform, and say what it keeps there", [
    "sayback export refund-requests --to claude-code --out refunds",
    "sayback export refund-requests --to dialnexa --out voice --set voice-id=voice_abc123",
  ])
    .addOption(new Option("--to <target>", "the platform").choices(TARGET_NAMES).makeOptionMandatory())
    .requiredOption("--out <folder>", "where to write the files")
    .option("--set <name=value>", "give something that the platform needs; it is remembered", gathered)
    .option("--keep <tools>", "include these tools although the platform cannot check their rules", gathered)
    .option("--draft", "export the draft, leaving out whatever has not been given")
    .action(async (agent, flags) => (await import("../commands/export.ts")).exportAgent(agent, flags));

  addCommand(program, "import <file>", "make a draft from a FuseOne agent", [
    "sayback import overdue-loans.agent.md",
    "sayback import overdue-loans.agent.md --tools tools.json",
  ])
    .option("--tools <file>", "a saved list that describes its tools, in place of the catalogue")
    .addOption(new Option("--language <code>", "the language that it is written in").choices(LANGUAGES))
    .action(async (file, flags) => (await import("../commands/import.ts")).importFile(file, flags));
}
