import { type Command, Option } from "commander";
import { addCommand } from "../command.ts";

export function addTrusting(program: Command): void {
  addCommand(program, "promote <agent>", "trust an agent with more: Draft, then Copilot, then Autonomous", [
    "sayback promote refund-requests",
    "sayback promote refund-requests --to copilot --yes",
    "sayback promote refund-requests --release orders.delete",
  ])
    .addOption(
      new Option("--to <stage>", "the stage meant; needed with --yes before Autonomous is suggested").choices([
        "copilot",
        "autonomous",
      ]),
    )
    .option("--release <tools...>", "destructive tools that no rule covers, which it may use alone once Autonomous")
    .action(async (agent, flags) => (await import("../commands/promote.ts")).promote(agent, flags));

  addCommand(program, "demote <agent>", "take an agent down a stage, at once", [
    "sayback demote refund-requests",
    "sayback demote refund-requests --to draft",
  ])
    .addOption(new Option("--to <stage>", "the stage to go back to").choices(["copilot", "draft"]))
    .action(async (agent, flags) => (await import("../commands/demote.ts")).demote(agent, flags));

  addCommand(program, "serve <agent>", "be an MCP server that holds any host to the agent's steps and rules", [
    "sayback serve refund-requests --config",
    "claude mcp add sayback -- sayback serve refund-requests",
  ])
    .option("--config", "print the entry for a host's MCP settings, as it does in a terminal")
    .action(async (agent, flags) => (await import("../commands/serve.ts")).serve(agent, flags));
}
