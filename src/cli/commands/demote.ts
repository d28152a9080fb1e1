import { Problem } from "../../problem.ts";
import { agentId, agentIds, loadAgent } from "../../store/agents.ts";
import { demoteAgent } from "../../store/promotions.ts";
import { readTrust } from "../../store/trust.ts";
import { oneLine } from "../../text/printable.ts";
import type { Language } from "../../wording/languages.ts";
import { speaker } from "../../wording/wording.ts";
import { accountName } from "../account.ts";
import { type CommonFlags, canPrompt, printMessage, printResult } from "../output.ts";
import { wrapped } from "../reading.ts";
import { chosenLanguage } from "./authoring.ts";

export interface DemoteFlags extends CommonFlags {
  to?: "copilot" | "draft";
}

export function demote(reference: string, flags: DemoteFlags): void {
  const { agent, name, language } = identify(reference, flags);
  const { from, to: stage } = demoteAgent(agent, flags.to, { by: accountName(), scripted: !canPrompt(flags) });
  const say = speaker(language, "stages");
  const text = say(from === stage ? "stays" : `now.${stage}`, { name: oneLine(name), stage: say(`stage.${stage}`) });
  printResult(flags, { agent, from, stage }, wrapped(text));
  printMessage(say(stage === "draft" ? "isDraft.next" : "demoted.next", { agent }));
}

/** An agent whose draft is damaged or gone may still be at work, and must be stoppable. */
function identify(reference: string, flags: DemoteFlags): { agent: string; name: string; language: Language } {
  try {
    const { id, spec } = loadAgent(reference);
    return { agent: id, name: spec.name, language: spec.language };
  } catch (error) {
    const agent =
      error instanceof Problem &&
      [reference, agentId(reference)].find((id) => readTrust(id) || agentIds().includes(id));
    if (!agent) throw error;
    return { agent, name: agent, language: chosenLanguage(flags) };
  }
}
