import type { RuleKind } from "../readback/rule.ts";
import type { Rule, Spec } from "../spec/spec.ts";
import type { Access } from "./access.ts";
import type { Carried, Reason } from "./account.ts";
import type { ExportFile } from "./files.ts";
import type { Need, Values } from "./needs.ts";

/** Everything that an export depends on. The same request always gives the same bytes. */
export interface Request {
  id: string;
  spec: Spec;
  approved: boolean;
  values: Values;
  /** Tools to include although the platform cannot hold their rules: the operator will. */
  keep: string[];
  /** What a host may call the servers that the agent's tools come from. */
  servers: string[];
  /** For an imported agent, the settings in its file that a specification has no place for. */
  imported?: Record<string, unknown>;
}

export interface Order extends Request {
  access: Access;
  /** What the platform needs and nobody has given. It is left out, never made up. */
  missing: Need[];
}

export interface Written {
  files: ExportFile[];
  carried: Carried;
  /** What the author should know, and what is left to do. */
  notes: string[];
  /** What starts the agent, where that is a command. */
  command?: string;
}

/** A platform. Its functions are pure. */
export interface Target {
  title: string;
  /** What it needs that the interview did not ask. Later needs may depend on earlier values. */
  needs(request: Request): Need[];
  /** What becomes of a guard whose tools can stay. Any other guard's tools are left out. */
  holds?(request: Request, kind: RuleKind, rule: Rule): Reason | undefined;
  /** True where an export cannot decide which tools the agent has. */
  onlyInstructs?: boolean;
  write(order: Order): Written;
}
