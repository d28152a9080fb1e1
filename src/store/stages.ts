import { existsSync } from "node:fs";
import { afterDecision, hasEarnedAutonomy, stageOf, type Trust, toolStage } from "../autonomy/trust.ts";
import type { Stage } from "../gate/judge.ts";
import { EXIT, Problem } from "../problem.ts";
import type { Decision } from "../runner/events.ts";
import { specDigest } from "../spec/file.ts";
import type { Spec } from "../spec/spec.ts";
import { oneLine } from "../text/printable.ts";
import { speaker } from "../wording/wording.ts";
import { type Agent, approvedDigest, draftPath, loadVersion, versionPath } from "./agents.ts";
import { transaction } from "./database.ts";
import { appendTrail, id } from "./trail.ts";
import { readTrust, writeTrust } from "./trust.ts";

/** An approved version of an agent, as a run is pinned to it. */
export interface Pinned {
  agent: string;
  version: string;
  spec: Spec;
}

export interface Acting extends Pinned {
  stage: Stage;
  /** To be shown: a newer version is waiting, or the agent went back to Copilot by itself. */
  notice?: string;
}

/** Trust that outlived its agent's folder does not pass to another of the same name. */
export function trustIn(agent: string): Trust | undefined {
  const trust = readTrust(agent);
  return trust && existsSync(versionPath(agent, trust.version)) ? trust : undefined;
}

/** The version that a new run takes. If none may act, throws a `Problem` that says why and names the next command. */
export function actingVersion(found: Agent): Acting {
  const agent = found.id;
  const [trust, approved] = [trustIn(agent), approvedDigest(agent)];
  const stage = stageOf(trust, approved);
  if (!trust || stage === "draft") throw mayNotAct(agent, found.spec);
  const { version, fellBack } = trust;
  const spec = loadVersion(agent, version);
  const [say, values] = [speaker(spec.language, "stages"), { agent, name: oneLine(spec.name) }];
  checkSameFile(found, spec);
  if (version !== approved) return { agent, version, spec, stage, notice: say("overtaken", values) };
  return { agent, version, spec, stage, notice: fellBack && say("fellBack", { ...values, ...fellBack }) };
}

/** A file that only shares an agent's name is not that agent. */
export function checkSameFile({ id: agent, file, spec: given }: Agent, spec: Spec): void {
  if (file === draftPath(agent) || specDigest(given) === specDigest(spec)) return;
  const [say, values] = [speaker(spec.language, "stages"), { agent, file, name: oneLine(spec.name) }];
  throw new Problem(say("otherFile", values), say("otherFile.next", values));
}

/** For a run that has begun, before each call: throws the same `Problem` once its agent is back in Draft. */
export function checkMayAct({ agent, spec }: Pinned): void {
  if (!readTrust(agent)) throw mayNotAct(agent, spec);
}

/** The gate's `Standing.stage`. It reads afresh, so that a demotion reaches runs that are going. */
export function stageFor(pinned: Pinned, tool: string): Stage {
  return toolStage(readTrust(pinned.agent), approvedDigest(pinned.agent), pinned, tool);
}

/**
 * Puts a decision on a held call on the trail and counts it, as part of the caller's transaction. Returns a notice for
 * whoever decided, if it sent the agent back to Copilot or earned it the suggestion of Autonomous.
 */
export function recordDecision(
  { agent, version, spec }: Pinned,
  { run, call, tool }: { run: string; call: number; tool: string },
  { approved, from, by }: Decision,
): string | undefined {
  return transaction(() => {
    const which = { agent: id(agent), version: id(version) };
    appendTrail("decision", { ...which, run: id(run), call, tool: id(tool), approved, from: id(from), by: id(by) });
    const before = readTrust(agent);
    if (!before) return undefined;
    const after = afterDecision(before, { version, call: `${run}/${call}`, approved, from });
    writeTrust(agent, after);
    const [say, values] = [speaker(spec.language, "stages"), { agent, name: oneLine(spec.name) }];
    if (after.stage !== before.stage) {
      appendTrail("demotion", { ...which, from: id(before.stage), to: id(after.stage), ...after.fellBack });
      return say("fellBack", { ...values, ...after.fellBack });
    }
    const isNewlyEarned = hasEarnedAutonomy(after) && !hasEarnedAutonomy(before) && version === approvedDigest(agent);
    return isNewlyEarned ? say("earned", values) : undefined;
  });
}

function mayNotAct(agent: string, spec: Spec): Problem {
  const [say, values] = [speaker(spec.language, "stages"), { agent, name: oneLine(spec.name) }];
  const key = approvedDigest(agent) ? "isDraft" : "notApproved";
  return new Problem(say(key, values), say(`${key}.next`, values), EXIT.checkFailed);
}
