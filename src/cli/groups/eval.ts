import type { Command } from "commander";
import { addCommand } from "../command.ts";
import { withModelFlags } from "./authoring.ts";

export function addEval(program: Command): void {
  withModelFlags(
    addCommand(program, "eval [folder]", "score the configured model on labelled interviews", [
      "sayback eval",
      "sayback eval my-interviews --provider openai --model qwen3 --base-url http://localhost:11434/v1",
    ]),
  ).action(async (folder, flags) => (await import("../commands/eval.ts")).evaluate(folder, flags));
}
