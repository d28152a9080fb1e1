import { type Opened, openAgent, overlaid } from "../../authoring/opening.ts";
import { loadCatalogue } from "../../catalogue/stored.ts";
import { brokenRules, takeUpTools } from "../../interview/new-tools.ts";
import { EXIT, Problem } from "../../problem.ts";
import { oneLine } from "../../text/printable.ts";
import { runDialog } from "../../ui/run-dialog.ts";
import { canPrompt } from "../output.ts";
import type { AuthoringFlags } from "./authoring.ts";
import { AT_REST, reopen, saveEdited } from "./edit.ts";

/** Puts the catalogue's tools, as they are now, in place of the agent's own, and offers them to whatever was waiting. */
export async function editForNewTools(reference: string, flags: AuthoringFlags): Promise<void> {
  if (!flags.yes && !canPrompt(flags)) {
    throw new Problem(
      "With no terminal, Sayback cannot ask which tools to use.",
      "Add --yes to update the tools that it has, and take up no others.",
    );
  }
  const tools = loadCatalogue();
  if (!tools) throw new Problem("No tools are connected.", "Connect some with `sayback tools add`.");
  const { situation: opened, keeper, spec } = await openAgent(reference);
  const start = { ...opened, catalogue: overlaid(opened.catalogue ?? [], tools, true) };
  if (flags.yes) return updateUnasked({ situation: start, keeper, spec }, flags);
  const draft = await runDialog(() => takeUpTools(start, spec.tools), spec.language);
  const situation = { ...start, interview: { ...start.interview, ...AT_REST, draft } };
  keeper.save(situation, false);
  await reopen({ situation, keeper, unfinished: false }, flags, {});
}

/** A script never turns an enforced rule into an instruction. */
async function updateUnasked(
  { situation, keeper, spec }: Omit<Opened, "unfinished">,
  flags: AuthoringFlags,
): Promise<void> {
  const broken = brokenRules(situation, spec.tools).map(({ text }) => `\n  ${oneLine(text)}`);
  if (broken.length > 0) {
    throw new Problem(
      `Nothing was changed, because these rules do not fit the tools as they are now:${broken.join("")}`,
      `Their author settles that in a terminal: sayback edit ${keeper.agent ?? "AGENT"} --new-tools`,
      EXIT.checkFailed,
    );
  }
  await saveEdited({ ...situation, interview: { ...situation.interview, ...AT_REST } }, { keeper, spec }, flags);
}
