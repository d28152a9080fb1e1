import { resultFieldsOf } from "../spec/fields.ts";
import { EFFECTS, type Tool } from "../spec/tool.ts";
import { digest } from "../text/digest.ts";

const WORDS = {
  gone: "it is no longer offered",
  arguments: "its arguments are different",
  results: "its results have lost a field",
  riskier: "it is classed as riskier",
  safer: "it is classed as safer",
  description: "its description is different",
} as const;

export type ToolChange = keyof typeof WORDS;

/** How a tool differs from the copy in a specification. A result field that is only new is no change. */
export function toolChanges(approved: Tool, now: Tool | undefined): ToolChange[] {
  if (!now) return ["gone"];
  const schemaOf = ({ inputSchema }: Tool): string => digest({ ...inputSchema, $schema: undefined });
  const types = new Map(resultFieldsOf(now).map(({ path, type }) => [path, type]));
  const risk = EFFECTS.indexOf(now.effect) - EFFECTS.indexOf(approved.effect);
  const found: Record<ToolChange, boolean> = {
    gone: false,
    arguments: schemaOf(approved) !== schemaOf(now),
    // With no schema now, nothing is known of its results, and the gate never allows on a field that is missing.
    results:
      !!now.outputSchema &&
      resultFieldsOf(approved).some((it) => it.type !== "other" && types.get(it.path) !== it.type),
    riskier: risk > 0,
    safer: risk < 0,
    description: approved.description !== now.description,
  };
  return (Object.keys(found) as ToolChange[]).filter((change) => found[change]);
}

/** An agent is shown the approved description and held to the approved effect, so the two mild changes do no harm. */
export function stopsCalls(changes: ToolChange[]): boolean {
  return changes.some((change) => change !== "description" && change !== "safer");
}

export function describeToolChanges(changes: ToolChange[]): string {
  return changes.map((change) => WORDS[change]).join(", and ");
}
