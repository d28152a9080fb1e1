import type { Command } from "commander";
import { addCommand } from "../command.ts";
import type { WhatifFlags } from "../commands/whatif.ts";

export function addWhatif(program: Command): void {
  addCommand(program, "whatif <agent> <tool>", "say whether an agent would make a call, ask first or refuse", [
    `sayback whatif refunds payments.refund --args '{"order_id": "A1", "amount": 900}' --after orders.get`,
    `sayback whatif refunds payments.refund --args '{"order_id": "A1", "amount": 20}' --history calls.json`,
  ])
    .option("--args <json>", "the call's arguments, as a JSON object")
    .option("--after <tools>", "tools already called about the same thing, with commas between", addNames)
    .option("--history <file>", "earlier calls, as a JSON list of {tool, args, result}")
    .action(async (agent: string, tool: string, flags: WhatifFlags) => {
      const { whatifCommand } = await import("../commands/whatif.ts");
      await whatifCommand(agent, tool, flags);
    });
}

function addNames(list: string, earlier: string[] = []): string[] {
  return [...earlier, ...list.split(",").flatMap((name) => name.trim() || [])];
}
