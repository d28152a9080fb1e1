import type { Values } from "../needs.ts";
import type { Condition, Status } from "./format.ts";

/** The statuses that are the same in every job. Nexor keeps the `core` ones first. */
export const FIXED = {
  core_new: "active",
  core_contacted: "active",
  core_engaged: "active",
  next_case: "active",
  with_person: "paused",
  no_answer: "paused",
  resumed: "active",
  stopped: "lost",
  finished_early: "won",
  done: "won",
} as const;
const ORDER = ["active", "paused", "lost", "won"];

export interface Stage {
  key: string;
  label: string;
  category: Status["category"];
  hint: string;
  required?: string[];
  /** Any one of these sets of conditions moves a lead here. */
  entries: Condition[][];
  tools?: string[];
  /** Whom a webhook tells, and who then moves the lead on. */
  executor?: string;
  waitsForLead?: boolean;
  transfersTo?: string;
  /** The index of the step that it is. */
  step?: number;
}

/** The core statuses, then the steps, then the rest with the endings last. */
export function rank({ key, step, category }: Stage): number {
  return key.startsWith("core_") || step !== undefined ? -1 : ORDER.indexOf(category);
}

/** Both flags are always written: without them Nexor makes the first status initial and the last terminal. */
export function statusOf(stage: Stage, values: Values): Status {
  const { key, label, category, hint, required, entries, waitsForLead } = stage;
  const timeout = waitsForLead && Number(values["wait-hours"]);
  return {
    key,
    label,
    category,
    is_initial: key === "core_new",
    is_terminal: category === "won" || category === "lost",
    ...(category === "paused" && { pause_bot: true }),
    entry_hint: hint,
    required_field_keys: required,
    ...(entries.length > 0 && {
      transition_rules: { auto_evaluate: true, rule_groups: entries.map((conditions) => ({ conditions })) },
    }),
    ...(timeout && { timeout_config: { timeout, unit: "hours", target_status_key: "no_answer" } }),
  };
}
