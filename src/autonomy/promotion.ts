import { hasEarnedAutonomy, type Trust } from "./trust.ts";

/** What the approved version has been through. Each is asked only when it matters. */
export interface Evidence {
  isSimulated(): boolean;
  isReviewed(): boolean;
  batteryPassed(): boolean;
}

/** What a version lacks before it can act, in the order in which it is got. Each is the name of a command. */
export type Lack = "approve" | "simulate" | "review" | "test";

export type Prospect =
  { kind: "lacks"; lack: Lack } | { kind: "copilot" } | { kind: "autonomous"; earned: boolean } | { kind: "top" };

/** Where a promotion would take the approved version. No version skips Copilot, whatever an earlier one reached. */
export function prospectOf(trust: Trust | undefined, approved: string | undefined, evidence: Evidence): Prospect {
  if (!approved) return { kind: "lacks", lack: "approve" };
  const own = trust?.version === approved ? trust : undefined;
  if (own?.stage === "autonomous") return { kind: "top" };
  if (!evidence.isReviewed()) return { kind: "lacks", lack: evidence.isSimulated() ? "review" : "simulate" };
  if (!evidence.batteryPassed()) return { kind: "lacks", lack: "test" };
  return own ? { kind: "autonomous", earned: hasEarnedAutonomy(own) } : { kind: "copilot" };
}
