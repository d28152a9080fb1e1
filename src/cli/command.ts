import { type Command, InvalidArgumentError, Option } from "commander";
import { Problem } from "../problem.ts";
import { didYouMean } from "../text/nearest.ts";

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
    .showHelpAfterError(`Run \`${invocation(command)} --help\` to see examples.`)
    .addHelpText("before", `Examples:\n${examples.map((example) => `  ${example}`).join("\n")}\n`);
}

function invocation(command: Command): string {
  return command.parent ? `${invocation(command.parent)} ${command.name()}` : command.name();
}

/** For a command that does something by itself, and so would take a mistyped subcommand for an argument. */
export function refuseUnknownCommand(parent: Command): void {
  const [typed] = parent.args;
  if (typed === undefined) return;
  const names = parent.commands.map((command) => command.name());
  throw new Problem(
    `There is no command called "${invocation(parent)} ${typed}".${didYouMean(typed, names)}`,
    `Run \`${invocation(parent)} --help\` to see them.`,
  );
}

/** Reads a flag's value as a whole number from 1 to `most`. */
export function countUpTo(most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from 1 to ${most}, in digits alone.`);
  };
}

export function volumeOption(): Option {
  return new Option("--volume <runs>", "runs a month, to hear the monthly cost").argParser(countUpTo(1_000_000_000));
}

/** Reads a flag that may be given many times. */
export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}
