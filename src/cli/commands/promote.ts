import { askPromotion, type Offer } from "../../autonomy/offer.ts";
import { agreementOf, SUGGEST, uncoveredTools } from "../../autonomy/trust.ts";
import { EXIT, Problem } from "../../problem.ts";
import { voiceOf } from "../../readback/voice.ts";
import type { Spec } from "../../spec/spec.ts";
import { loadAgent } from "../../store/agents.ts";
import { type Position, positionOf, promoteAgent } from "../../store/promotions.ts";
import { checkSameFile } from "../../store/stages.ts";
import { oneLine } from "../../text/printable.ts";
import { speaker } from "../../wording/wording.ts";
import { accountName } from "../account.ts";
import { type CommonFlags, canPrompt, printMessage, printResult } from "../output.ts";
import { approvedSpec, wrapped } from "../reading.ts";
import { unconnected } from "../unconnected.ts";

export interface PromoteFlags extends CommonFlags {
  to?: "copilot" | "autonomous";
  release?: string[];
}

export async function promote(reference: string, flags: PromoteFlags): Promise<void> {
  const found = loadAgent(reference);
  const { id: agent } = found;
  const position = positionOf(agent);
  const spec = position.approved ? approvedSpec(found) : found.spec;
  checkSameFile(found, spec);
  const say = speaker(spec.language, "stages");
  const offer = offerFor(agent, spec, position, flags);
  const release = offer && (await consent(agent, offer, flags));
  const act = { by: accountName(), scripted: Boolean(flags.yes) };
  if (release && !promoteAgent(agent, position, release, act)) {
    throw new Problem(say("changedMeanwhile"), say("changedMeanwhile.next", { agent }), EXIT.checkFailed);
  }
  const { stage, trust } = positionOf(agent);
  const released = trust?.released ?? [];
  const held = stage === "autonomous" ? uncoveredTools(spec).filter((tool) => !released.includes(tool)) : [];
  const lines = [
    say(release ? `now.${stage}` : "stays", { name: oneLine(spec.name), stage: say(`stage.${stage}`) }),
    ...(held.length > 0 ? [say("stillHeld", { tools: voiceOf(spec).tools(held, "and") })] : []),
  ];
  const result = { agent, version: trust?.version, from: position.stage, stage, released, held };
  printResult(flags, result, wrapped(lines.join("\n")));
  const cannotAct = stage === "draft" ? undefined : unconnected(spec);
  if (cannotAct) return printMessage(`${cannotAct.message}\n${cannotAct.next}`);
  printMessage(say(stage === "draft" ? "changedMeanwhile.next" : "atWork.next", { agent }));
}

/** Undefined if it already stands where the flags ask. */
function offerFor(
  agent: string,
  spec: Spec,
  { trust, approved, prospect }: Position,
  flags: PromoteFlags,
): Offer | undefined {
  const [say, values] = [speaker(spec.language, "stages"), { agent, name: oneLine(spec.name) }];
  const { to, release = [] } = flags;
  const isAtWork = trust !== undefined && trust.version === approved;
  const uncovered = uncoveredTools(spec);
  const stranger = release.find((tool) => !uncovered.includes(tool));
  if (stranger !== undefined) {
    const next = uncovered.length > 0 ? `Give one of: ${uncovered.join(", ")}.` : "It has none: leave out --release.";
    throw new Problem(`${stranger} is not one of this agent's destructive tools that no rule covers.`, next);
  }
  if (release.length > 0 && (to === "copilot" || !isAtWork)) {
    throw new Problem("In Copilot a person decides every change, so nothing can be released.", "Leave out --release.");
  }
  if (to === "copilot" && isAtWork) return undefined;
  if (prospect.kind === "lacks") {
    const { lack } = prospect;
    throw new Problem(say(`refused.${lack}`, values), say(`refused.${lack}.next`, values), EXIT.checkFailed);
  }
  if (prospect.kind === "copilot" && to === "autonomous") {
    throw new Problem(say("refused.skip", values), say("refused.skip.next", values), EXIT.checkFailed);
  }
  const held = uncovered.filter((tool) => prospect.kind !== "copilot" && !trust?.released.includes(tool));
  const named = flags.release && held.filter((tool) => release.includes(tool));
  if (prospect.kind === "top" && (named ?? (flags.yes ? [] : held)).length === 0) return undefined;
  const agreement = trust ? agreementOf(trust) : { agreed: 0, of: 0 };
  if (prospect.kind === "autonomous" && !prospect.earned && flags.yes && !to) {
    const cause = say("offer.early", { ...agreement, ...SUGGEST });
    throw new Problem(cause, say("refused.early.next", values), EXIT.checkFailed);
  }
  return { spec, prospect, agreement, held, named, replaces: trust !== undefined && !isAtWork };
}

/** The tools to release, or undefined for a no. */
async function consent(agent: string, offer: Offer, flags: PromoteFlags): Promise<string[] | undefined> {
  const { language } = offer.spec;
  if (flags.yes) return offer.named ?? [];
  if (canPrompt(flags)) return (await import("../../ui/run-dialog.ts")).runDialog(() => askPromotion(offer), language);
  const say = speaker(language, "stages");
  throw new Problem(say("noTerminal"), say("noTerminal.next", { agent }));
}
