import type { Command } from "commander";

/** Adds a command that takes the common flags and whose help leads with examples. */
export function addCommand(parent: Command, usage: string, summary: string, examples: string[]): Command {
  return withCommonFlags(parent.command(usage).description(summary), examples);
}

export function withCommonFlags(command: Command, examples: string[]): Command {
  return command
    .option("--json", "print the result as JSON, and messages on stderr")
    .option("-y, --yes", "confirm without asking")
    .option("--no-input", "never prompt")
    .option("--no-color", "use no colour")
    .addHelpText("before", `Examples:\n${examples.map((example) => `  ${example}`).join("\n")}\n`);
}
