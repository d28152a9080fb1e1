import type { Guard } from "../spec/guard.ts";
import type { Spec } from "../spec/spec.ts";
import type { Tool } from "../spec/tool.ts";
import { ToolArguments } from "./arguments.ts";

/** Where a rule is in the specification. */
export interface RuleRef {
  list: "approvals" | "never";
  index: number;
}

export interface GatedTool {
  tool: Tool;
  arguments: ToolArguments;
  /** Never-rules first. */
  guards: { rule: RuleRef; guard: Guard }[];
}

/** A specification's tools by name, each with the guards on it. */
export type Gate = ReadonlyMap<string, GatedTool>;

/** Done once for a specification, so that judging a call costs little. */
export function prepareGate(spec: Spec): Gate {
  const gate = new Map<string, GatedTool>();
  for (const tool of spec.tools) gate.set(tool.name, { tool, arguments: new ToolArguments(tool), guards: [] });
  for (const list of ["never", "approvals"] as const) {
    for (const [index, { guard }] of spec[list].entries()) {
      if (!guard) continue;
      for (const name of new Set(guard.tools)) gate.get(name)?.guards.push({ rule: { list, index }, guard });
    }
  }
  return gate;
}
