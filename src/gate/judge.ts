import type { Guard } from "../spec/guard.ts";
import type { ArgumentFault } from "./arguments.ts";
import type { Call, PastCall } from "./call.ts";
import { whereHolds } from "./conditions.ts";
import { succeededWith } from "./lookups.ts";
import type { Gate, RuleRef } from "./prepare.ts";
import { isAbout, type Scene, thingsOf } from "./same.ts";
import { type Tallies, tallyHolds } from "./tallies.ts";
import { all, type Doubt, isLookup, type Truth } from "./truth.ts";

export type Verdict = "allow" | "approve" | "block";
export type Stage = "copilot" | "autonomous";

export interface Situation {
  open: ReadonlySet<string>;
  /** The calls of this case so far, oldest first. */
  earlier: readonly PastCall[];
  tallies: Tallies;
  stage: Stage;
}

/** With no doubts, the rule matched. */
export interface RuleCause {
  kind: "rule";
  rule: RuleRef;
  doubts: Doubt[];
}

export type Cause =
  | { kind: "notOpen" | "copilot" }
  | { kind: "arguments"; fault: ArgumentFault }
  | { kind: "error"; detail: string }
  | RuleCause;

export interface Judgement {
  verdict: Verdict;
  /** Everything that stands between the call and `allow`. */
  causes: Cause[];
}

/** The gate. It never throws, and never allows what it cannot judge. */
export function judge(gate: Gate, call: Call, situation: Situation): Judgement {
  try {
    const causes = causesAgainst(gate, call, situation);
    return { verdict: causes.length === 0 ? "allow" : causes.some(blocks) ? "block" : "approve", causes };
  } catch (error) {
    return { verdict: "block", causes: [{ kind: "error", detail: String(error) }] };
  }
}

/** False for a cause that a person's yes can lift. */
export function blocks(cause: Cause): boolean {
  if (cause.kind !== "rule") return cause.kind !== "copilot";
  return cause.rule.list === "never" || cause.doubts.some(isLookup);
}

function causesAgainst(gate: Gate, { tool, args }: Call, { open, earlier, tallies, stage }: Situation): Cause[] {
  const gated = gate.get(tool);
  if (!gated || !open.has(tool)) return [{ kind: "notOpen" }];
  const fault = gated.arguments.check(args);
  if (fault) return [{ kind: "arguments", fault }];

  const scene = { gate, arguments: gated.arguments, args, earlier };
  const causes: Cause[] = [];
  for (const { rule, guard } of gated.guards) {
    const truth = matches(scene, guard, tallies);
    if (truth !== false) causes.push({ kind: "rule", rule, doubts: truth === true ? [] : truth });
  }
  if (stage !== "autonomous" && gated.tool.effect !== "read") causes.push({ kind: "copilot" });
  return causes;
}

function matches(scene: Scene, guard: Guard, tallies: Tallies): Truth {
  const { where, before, tally } = guard;
  const parts = [
    (): Truth => whereHolds(scene, where),
    (): Truth => !before || comesTooSoon(scene, before),
    (): Truth => !tally || tallyHolds(scene, guard, tally, tallies),
  ];
  return all(parts, (part) => part());
}

function comesTooSoon(scene: Scene, before: NonNullable<Guard["before"]>): Truth {
  const done = scene.earlier.filter((call) => succeededWith(call, before.any));
  if (done.length === 0) return true;
  if (done.some((call) => !call.args)) return false;
  const about = thingsOf(scene, before.same);
  if ("doubts" in about) return about.doubts;
  return about.things.some((thing) => !done.some((call) => isAbout(scene.gate, call, thing) === true));
}
