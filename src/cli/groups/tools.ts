import { Argument, type Command, Option } from "commander";
import { CONNECT_SECONDS } from "../../catalogue/time-limits.ts";
import { addCommand, collect, countUpTo, refuseUnknownCommand } from "../command.ts";

const MAX_SECONDS = 3600;

export function addTools(program: Command): void {
  const tools = addCommand(program, "tools", "connect the tools that agents use, and say what they do", [
    "sayback tools",
    "sayback tools add .cursor/mcp.json",
    "sayback tools classify search_nodes read",
  ]);

  addCommand(tools, "add [source...]", "add an MCP server, an mcpServers file or a saved tools/list result", [
    "sayback tools add -- npx -y @modelcontextprotocol/server-filesystem ./shared",
    `sayback tools add https://example.com/mcp --header 'X-Api-Key: \${DESK_KEY}'`,
    "sayback tools add .cursor/mcp.json",
    "sayback tools add tools.json",
  ])
    .configureOutput({ outputError: (text, write) => write(text.replace(/(unknown option '[^=']*)=.*'/s, "$1'")) })
    .showHelpAfterError("A server's own command and options go after `--`. See `sayback tools add --help`.")
    .option("--name <name>", "what to call the server; one of that name is replaced")
    .option("--only <server>", "take this server alone from the file (repeatable)", collect)
    .option("--env <name[=value]>", "a variable for the command (repeatable)", collect)
    .option("--header <'name: value'>", "a header for the address (repeatable)", collect)
    .addOption(timeoutOption())
    .action(async (words, flags) => (await import("../commands/tools-add.ts")).addServers(words, flags));

  addCommand(tools, "refresh [server...]", "ask servers for their tools again", ["sayback tools refresh"])
    .addOption(timeoutOption())
    .action(async (names, flags) => (await import("../commands/tools-add.ts")).refreshServers(names, flags));

  addCommand(tools, "list [server]", "the tools, their effects, and any that changed since an approval", [
    "sayback tools list",
  ]).action(async (server, flags) => (await import("../commands/tools.ts")).listTools(server, flags));

  addCommand(tools, "classify <tool>", "say whether a tool reads, writes or destroys", [
    "sayback tools classify search_nodes read",
  ])
    .addArgument(new Argument("<effect>", "auto: as its server says").choices(["read", "write", "destructive", "auto"]))
    .action(async (tool, effect, flags) => (await import("../commands/tools.ts")).classify(tool, effect, flags));

  addCommand(tools, "sample <tool>", "learn the names and types of a tool's result fields, for rules about records", [
    `sayback tools sample get_order --args '{"order_id": "A1"}'`,
    "sayback tools sample get_order --result order.json",
    "sayback tools sample get_order",
  ])
    .addOption(new Option("--args <json>", "call the tool with these arguments (read-only tools alone)"))
    .addOption(new Option("--result <file>", "take a saved result; with neither, paste or pipe one").conflicts("args"))
    .option("--keep <field>", "keep a key that was left out as a possible name (repeatable)", collect)
    .addOption(new Option("--forget", "drop what was learnt").conflicts(["args", "result"]))
    .addOption(timeoutOption())
    .action(async (tool, flags) => (await import("../commands/tools-sample.ts")).sample(tool, flags));

  addCommand(tools, "remove <server>", "take a server and its tools out", ["sayback tools remove memory"]).action(
    async (server, flags) => (await import("../commands/tools.ts")).removeServer(server, flags),
  );

  tools
    .allowExcessArguments()
    .passThroughOptions()
    .action(async (flags) => {
      refuseUnknownCommand(tools);
      await (await import("../commands/tools.ts")).listTools(undefined, flags);
    });
}

function timeoutOption(): Option {
  return new Option("--timeout <seconds>", "how long a server has to answer")
    .default(CONNECT_SECONDS)
    .argParser(countUpTo(MAX_SECONDS));
}
