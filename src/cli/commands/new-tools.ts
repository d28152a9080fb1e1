import { openAgent, overlaid } from "../../authoring/opening.ts";
import { loadCatalogue } from "../../catalogue/stored.ts";
import { takeUpTools } from "../../interview/new-tools.ts";
import { Problem } from "../../problem.ts";
import { runDialog } from "../../ui/run-dialog.ts";
import { canPrompt } from "../output.ts";
import type { AuthoringFlags } from "./authoring.ts";
import { AT_REST, reopen } from "./edit.ts";

/** Puts the catalogue's tools, as they are now, in place of the agent's own, and offers them to whatever was waiting. */
export async function editForNewTools(reference: string, flags: AuthoringFlags): Promise<void> {
  if (!canPrompt(flags)) {
    throw new Problem("With no terminal, Sayback cannot ask which tools to use.", "Run the same command in one.");
  }
  const tools = loadCatalogue();
  if (!tools) throw new Problem("No tools are connected.", "Connect some with `sayback tools add`.");
  const { situation: opened, keeper, spec } = await openAgent(reference);
  const start = { ...opened, catalogue: overlaid(opened.catalogue ?? [], tools, true) };
  const draft = await runDialog(() => takeUpTools(start, spec.tools), spec.language);
  const situation = { ...start, interview: { ...start.interview, ...AT_REST, draft } };
  keeper.save(situation, false);
  await reopen({ situation, keeper, unfinished: false }, flags, {});
}
