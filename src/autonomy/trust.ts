import type { Stage } from "../gate/judge.ts";
import { allRules } from "../spec/elements.ts";
import type { Spec } from "../spec/spec.ts";

export const STAGES = ["draft", "copilot", "autonomous"] as const;
export type AgentStage = (typeof STAGES)[number];

export const SUGGEST = { percent: 95, atLeast: 20, latest: 100 };
export const FALL_BACK = { percent: 80, atLeast: 5, latest: 10 };

export interface Agreement {
  agreed: number;
  of: number;
}

/** What one version has been trusted with. An agent has at most one, and with none it is a Draft. */
export interface Trust {
  version: string;
  stage: Stage;
  /** Destructive tools that no rule covers, and that a person has let it use alone. */
  released: string[];
  /** The latest decisions since the stage last changed, oldest first, one for each call. */
  decisions: { call: string; agreed: boolean }[];
  /** Why it went back to Copilot by itself. */
  fellBack?: Agreement;
}

/** Every stage starts with no evidence and no releases. */
export function entering(stage: Stage, version: string): Trust {
  return { version, stage, released: [], decisions: [] };
}

/** A version that a newer approval has overtaken carries on, but never alone: the newer may forbid what it allows. */
export function stageOf(trust: Trust | undefined, approved: string | undefined): AgentStage {
  if (!trust || !approved) return "draft";
  return trust.version === approved ? trust.stage : "copilot";
}

/** The destructive tools that no enforced rule names. */
export function uncoveredTools(spec: Spec): string[] {
  const covered = new Set(allRules(spec).flatMap((rule) => rule.guard?.tools ?? []));
  return spec.tools
    .filter(({ name, effect }) => effect === "destructive" && !covered.has(name))
    .map(({ name }) => name);
}

/** The stage at which the gate judges a call to `tool`, in a run of `version`. */
export function toolStage(
  trust: Trust | undefined,
  approved: string | undefined,
  { version, spec }: { version: string; spec: Spec },
  tool: string,
): Stage {
  if (trust?.version !== version || stageOf(trust, approved) !== "autonomous") return "copilot";
  return uncoveredTools(spec).includes(tool) && !trust.released.includes(tool) ? "copilot" : "autonomous";
}

/** The agreement that counts at its stage. */
export function agreementOf({ stage, decisions }: Trust): Agreement {
  const counted = decisions.slice(-(stage === "copilot" ? SUGGEST : FALL_BACK).latest);
  return { agreed: counted.filter(({ agreed }) => agreed).length, of: counted.length };
}

export function hasEarnedAutonomy(trust: Trust): boolean {
  const { agreed, of } = agreementOf(trust);
  return trust.stage === "copilot" && of >= SUGGEST.atLeast && agreed * 100 >= SUGGEST.percent * of;
}

export interface Decided {
  version: string;
  /** Names the call among all of the agent's. One that is held twice counts once, by its last decision. */
  call: string;
  approved: boolean;
  from: "requester" | "staff";
}

/** A requester says what they want, not whether the agent judged well, so neither their yes nor their no counts. */
export function afterDecision(trust: Trust, { version, call, approved, from }: Decided): Trust {
  if (from === "requester" || version !== trust.version) return trust;
  const decisions = [...trust.decisions.filter((it) => it.call !== call), { call, agreed: approved }];
  const next = { ...trust, decisions: decisions.slice(-SUGGEST.latest) };
  const { agreed, of } = agreementOf(next);
  const falls = trust.stage === "autonomous" && of >= FALL_BACK.atLeast && agreed * 100 < FALL_BACK.percent * of;
  return falls ? { ...entering("copilot", version), fellBack: { agreed, of } } : next;
}
