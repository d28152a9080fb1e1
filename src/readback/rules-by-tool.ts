import type { Guard } from "../spec/guard.ts";
import { everOpenTools } from "../spec/open-tools.ts";
import type { Rule } from "../spec/spec.ts";
import type { RuleKind } from "./rule.ts";
import { perVoice, type Voice } from "./voice.ts";

export interface GuardedRule {
  kind: RuleKind;
  guard: Guard;
  approver?: string;
}

export const toolsInUse = perVoice(({ spec }) => everOpenTools(spec));

/** The enforced rules that have a say in a call to this tool. */
export function rulesOn(voice: Voice, tool: string): GuardedRule[] {
  return rulesByTool(voice).get(tool) ?? [];
}

const rulesByTool = perVoice(({ spec }) => {
  const rules = new Map<string, GuardedRule[]>(spec.tools.map(({ name }) => [name, []]));
  for (const kind of ["approvals", "never"] as const) {
    for (const { guard, approver } of spec[kind] as Rule[]) {
      if (guard) for (const name of new Set(guard.tools)) rules.get(name)?.push({ kind, guard, approver });
    }
  }
  return rules;
});
