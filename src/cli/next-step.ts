import { chooseTarget } from "../model/choose.ts";
import { attempt } from "../problem.ts";
import { positionOf } from "../store/promotions.ts";
import { readSettingsFile } from "../store/settings-file.ts";
import type { Language } from "../wording/languages.ts";
import { speaker } from "../wording/wording.ts";

/** A model that is set up wrongly counts: the command that needs it says how to mend it. */
export function hasModel(): boolean {
  return attempt(() => chooseTarget("agents", readSettingsFile())) !== undefined;
}

/** The one export that needs no model, no tools and no platform's details. */
export function skillExport(agent: string): string {
  return `sayback export ${agent} --to skill --out skills`;
}

/** What an agent that has just been approved needs next. */
export function afterApproval(agent: string, language: Language): string {
  if (!hasModel()) return speaker(language, "agents")("next.noModel", { agent, export: skillExport(agent) });
  const say = speaker(language, "stages");
  const { prospect } = positionOf(agent);
  if (prospect.kind === "lacks") return say(`refused.${prospect.lack}.next`, { agent });
  return say(prospect.kind === "copilot" ? "ready.next" : "atWork.next", { agent });
}
