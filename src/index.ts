// The library. Its signatures name only types that need nothing but zod, since no other package is installed with it.
import * as z from "zod";
import { exportTo } from "./export/export.ts";
import { identifier } from "./export/names.ts";
import { keyOf, questionOf } from "./export/needs.ts";
import type { TargetName } from "./export/target-names.ts";
import { TARGETS } from "./export/targets.ts";
import type { Args } from "./gate/call.ts";
import { whatIf as answerWhatIf } from "./gate/whatif.ts";
import { readBack as passagesOf } from "./readback/readback.ts";
import { passagesToText } from "./readback/text.ts";
import { type Spec, specSchema } from "./spec/spec.ts";
import type { JsonSchema } from "./spec/tool.ts";
import { speaker } from "./wording/wording.ts";

export { TARGET_NAMES, type TargetName } from "./export/target-names.ts";
export { Problem } from "./problem.ts";
export { parseSpec, specDigest, specToYaml } from "./spec/file.ts";
export type { Guard } from "./spec/guard.ts";
export type { Exception, Rule, Spec, Step } from "./spec/spec.ts";
export type { Tool } from "./spec/tool.ts";

/** The shape of a specification file, for editors. `parseSpec` also checks that its parts refer to one another. */
export function specJsonSchema(): JsonSchema {
  return { title: "Sayback specification", ...z.toJSONSchema(specSchema, { io: "input", target: "draft-7" }) };
}

/** The job said back in its own language, wrapped to `width` columns if that is given. */
export function readBack(spec: Spec, width?: number): string {
  return passagesToText(passagesOf(spec), width);
}

export interface WhatIf {
  tool: string;
  args?: Args;
  /** Earlier successful calls, oldest first. They count in every tally, whatever its `within`. */
  history?: { tool: string; args?: Args; result?: unknown }[];
}

/** The gate's verdict on one call by an Autonomous agent, at a point where the tool is open. */
export function whatIf(spec: Spec, call: WhatIf): { verdict: "allow" | "approve" | "block"; reason: string } {
  const { verdict, reason } = answerWhatIf(spec, call);
  return { verdict, reason };
}

export interface ExportOptions {
  /** What the files call the agent. By default it is made from the name. */
  id?: string;
  /** Whether a person has approved this very specification. Otherwise it is exported as a draft. */
  approved?: boolean;
  /** What the platform needs, under the names that `sayback export --set` takes. */
  values?: Record<string, string>;
  /** Tools to include although the platform cannot enforce their rules. */
  keep?: string[];
  /** The names of the tools' own MCP servers, to which a host is denied direct access. */
  servers?: string[];
}

export interface Export {
  files: { path: string; text: string }[];
  /** Each part of the job, and what becomes of it on the platform. */
  account: { text: string; standing: "enforced" | "instruction" | "lost" }[];
  /** Tools left out because the platform cannot enforce their rules. */
  withheld: string[];
  /** Values that were not given, or not usable. The files are incomplete without them. */
  missing: { name: string; question: string }[];
  notes: string[];
}

/** The files for another platform. Nothing is written. */
export function exportSpec(spec: Spec, target: TargetName, options: ExportOptions = {}): Export {
  const { id = spec.name, approved = false, values = {}, keep = [], servers = [] } = options;
  const request = { id: identifier(id, "-"), spec, approved, values, keep, servers };
  const { files, account, withheld, missing, notes } = exportTo(TARGETS[target], request);
  const say = speaker(spec.language, "exporting");
  return {
    files: files.map(({ path, text }) => ({ path, text })),
    account: account.map(({ text, standing }) => ({ text, standing })),
    withheld,
    missing: missing.map((need) => ({ name: keyOf(need), question: questionOf(need, say) })),
    notes,
  };
}
