import { type Prospect, prospectOf } from "../autonomy/promotion.ts";
import { type AgentStage, agreementOf, entering, STAGES, stageOf, type Trust } from "../autonomy/trust.ts";
import { approvedDigest } from "./agents.ts";
import { hasDatabase, transaction } from "./database.ts";
import { batteryPassed, isReviewed } from "./evidence.ts";
import { listSimulations } from "./simulations.ts";
import { trustIn } from "./stages.ts";
import { appendTrail, type Facts, id } from "./trail.ts";
import { writeTrust } from "./trust.ts";

export interface Position {
  stage: AgentStage;
  trust?: Trust;
  approved?: string;
  prospect: Prospect;
}

/** Who changed a stage, and how. */
export interface Act {
  by: string;
  scripted: boolean;
}

export function positionOf(agent: string): Position {
  const [trust, approved] = [trustIn(agent), approvedDigest(agent)];
  const version = approved ?? "";
  const prospect = prospectOf(trust, approved, {
    isSimulated: () => listSimulations(agent).some(({ specDigest }) => specDigest === version),
    isReviewed: () => isReviewed(agent, version),
    batteryPassed: () => batteryPassed(agent, version),
  });
  return { stage: stageOf(trust, approved), trust, approved, prospect };
}

/** Does what `shown` offered, and releases tools. False, with nothing done, if matters changed while a person read it. */
export function promoteAgent(agent: string, shown: Position, release: string[], act: Act): boolean {
  return transaction(() => {
    const { stage, trust, approved, prospect } = positionOf(agent);
    const offer = (it: Prospect): string => JSON.stringify(it);
    if (!approved || approved !== shown.approved || offer(prospect) !== offer(shown.prospect)) return false;
    if (prospect.kind === "lacks") return false;
    const next = prospect.kind === "top" ? (trust as Trust) : entering(prospect.kind, approved);
    const facts = factsOf(agent, approved, act);
    if (prospect.kind !== "top") {
      const evidence = prospect.kind === "autonomous" && { ...agreementOf(trust as Trust), earned: prospect.earned };
      appendTrail("promotion", { ...facts, from: id(stage), to: id(next.stage), ...evidence });
    }
    for (const tool of release) appendTrail("promotion", { ...facts, released: id(tool) });
    writeTrust(agent, { ...next, released: [...new Set([...next.released, ...release])] });
    return true;
  });
}

/** One stage down, or to `wanted`. It reads no specification, so a damaged one cannot stand in its way. */
export function demoteAgent(
  agent: string,
  wanted: "draft" | "copilot" | undefined,
  act: Act,
): { from: AgentStage; to: AgentStage } {
  if (!hasDatabase()) return { from: "draft", to: "draft" };
  return transaction(() => {
    const trust = trustIn(agent);
    const from = stageOf(trust, approvedDigest(agent));
    const to = from === "draft" ? from : (wanted ?? (STAGES[STAGES.indexOf(from) - 1] as "draft" | "copilot"));
    if (trust && trust.stage !== to) {
      writeTrust(agent, to === "draft" ? undefined : entering(to, trust.version));
      appendTrail("demotion", { ...factsOf(agent, trust.version, act), from: id(trust.stage), to: id(to) });
    }
    return { from, to };
  });
}

function factsOf(agent: string, version: string, { by, scripted }: Act): Facts {
  return { agent: id(agent), version: id(version), by: id(by), scripted };
}
