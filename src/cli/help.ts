import type { Command } from "commander";

/** The commands in the order in which an agent meets them. */
const JOURNEY = {
  "Describe a job:": ["demo", "new", "import", "read", "whatif", "edit", "diff", "approve", "list"],
  "Rehearse and correct it:": ["simulate", "review", "test"],
  "Put it to work:": ["promote", "run", "inbox", "runs", "demote"],
  "Take it elsewhere:": ["serve", "export"],
  "Operate Sayback:": ["setup", "tools", "doctor", "eval", "spend", "trail", "erase"],
};

export function groupByJourney(program: Command): void {
  const order = Object.values(JOURNEY).flat();
  for (const [heading, names] of Object.entries(JOURNEY)) {
    for (const command of program.commands) if (names.includes(command.name())) command.helpGroup(heading);
  }
  // Commander lists groups and commands in the order of this array.
  (program.commands as Command[]).sort((a, b) => order.indexOf(a.name()) - order.indexOf(b.name()));
  program
    .configureHelp({ subcommandTerm: (command) => command.name() })
    .commandsGroup("Learn more:")
    .helpCommand("help [command]", "show a command's examples and options");
}
