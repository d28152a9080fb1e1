import type { RuleKind } from "../readback/rule.ts";
import { isOutright } from "../spec/guard.ts";
import { everOpenTools } from "../spec/open-tools.ts";
import type { Rule } from "../spec/spec.ts";
import type { Tool } from "../spec/tool.ts";
import type { Reason } from "./account.ts";
import type { Request, Target } from "./target.ts";

export const RULE_KINDS = ["approvals", "never"] as const;

/** Which tools the exported agent gets. */
export interface Access {
  granted: Tool[];
  /** Left out because the platform cannot check their rules. A person uses them instead. */
  withheld: string[];
  /** Forbidden outright, so nobody uses them. */
  forbidden: string[];
  /** The granted ones among these names, once each. */
  among(names?: string[]): string[];
  reasonFor(kind: RuleKind, rule: Rule): Reason;
}

export function accessOf(target: Pick<Target, "holds" | "onlyInstructs">, request: Request): Access {
  const { spec, keep } = request;
  const banned = new Set(spec.never.flatMap(({ guard }) => (guard && isOutright(guard) ? guard.tools : [])));
  const open = [...everOpenTools(spec)];
  const wanted = new Set(open.filter((name) => !banned.has(name)));
  const unheld = RULE_KINDS.flatMap((kind) =>
    spec[kind].flatMap((rule) => (rule.guard && !target.holds?.(request, kind, rule) ? rule.guard.tools : [])),
  );
  const withheld = new Set(unheld.filter((name) => wanted.has(name) && !keep.includes(name)));
  const isGranted = (name: string): boolean => wanted.has(name) && !withheld.has(name);
  return {
    granted: spec.tools.filter(({ name }) => isGranted(name)),
    withheld: [...withheld],
    forbidden: open.filter((name) => banned.has(name)),
    among: (names = []) => [...new Set(names)].filter(isGranted),
    reasonFor(kind, rule) {
      if (!rule.guard) return "judgement";
      const { tools } = rule.guard;
      const held = target.holds?.(request, kind, rule);
      if (tools.some(isGranted)) return held ?? "kept";
      if (tools.some((name) => withheld.has(name))) return target.onlyInstructs ? "shunned" : "withheld";
      return target.onlyInstructs ? "told" : (held ?? "absent");
    },
  };
}
