import * as z from "zod";
import { jsonSchemaFormat, snakeName } from "../contracts.ts";
import { areDistinct } from "../files.ts";

export const MAX_MODES = 4;
const MIN_HINT_LENGTH = 20;
/** Nexor takes these for "ask again later", and skips their transfers. */
const SOFT_TERMINAL = /^(future_|contact_later$|colder$)/;

const text = z.string().min(1);
const keys = z.array(snakeName);

const conditionFormat = z.strictObject({
  field: snakeName,
  operator: z.enum(["=", "!=", ">", ">=", "<", "<="]),
  value: z.union([z.string(), z.number(), z.boolean()]),
});

const fieldFormat = z.strictObject({
  key: snakeName,
  label: text,
  type: z.enum(["text", "number", "boolean", "select"]),
  required: z.boolean(),
  options: z.array(text).min(1).optional(),
  extraction_hints: text,
});

const statusFormat = z.strictObject({
  key: snakeName.refine((key) => !SOFT_TERMINAL.test(key), "is a soft terminal"),
  label: text,
  category: z.enum(["active", "won", "lost", "paused"]),
  is_initial: z.boolean(),
  is_terminal: z.boolean(),
  pause_bot: z.boolean().optional(),
  entry_hint: text.min(MIN_HINT_LENGTH),
  required_field_keys: keys.optional(),
  transition_rules: z
    .strictObject({
      auto_evaluate: z.literal(true),
      rule_groups: z.array(z.strictObject({ conditions: z.array(conditionFormat).min(1) })).min(1),
    })
    .optional(),
  timeout_config: z
    .strictObject({ timeout: z.int().positive(), unit: z.literal("hours"), target_status_key: snakeName })
    .optional(),
});

export type Condition = z.infer<typeof conditionFormat>;
export type Field = z.infer<typeof fieldFormat>;
export type Status = z.infer<typeof statusFormat>;

/** Nexor saves each of these mistakes without complaint. */
function pipelineFaults({ statuses, fields }: { statuses: Status[]; fields: Field[] }, context: z.RefinementCtx): void {
  const [statusKeys, fieldKeys] = [statuses.map(({ key }) => key), fields.map(({ key }) => key)];
  const gated = statuses.flatMap(({ required_field_keys = [], transition_rules }) => [
    ...required_field_keys,
    ...(transition_rules?.rule_groups ?? []).flatMap(({ conditions }) => conditions.map(({ field }) => field)),
  ]);
  const checks = {
    "exactly one status is initial": statuses.filter((it) => it.is_initial).length === 1,
    "a status is terminal": statuses.some((it) => it.is_terminal),
    "keys and labels are distinct": [statusKeys, fieldKeys, statuses.map(({ label }) => label)].every(areDistinct),
    "gates read declared fields": gated.every((key) => fieldKeys.includes(key)),
    "a timeout stays in its mode": statuses.every(({ key, timeout_config }) =>
      statusKeys.includes(timeout_config?.target_status_key ?? key),
    ),
  };
  for (const [message, holds] of Object.entries(checks)) if (!holds) context.addIssue({ code: "custom", message });
}

const identity = {
  name: text,
  goal_type: z.literal("custom"),
  language: z.string(),
  timezone: z.string(),
  fields: z.array(fieldFormat),
};

const agentFormat = z
  .strictObject({
    ...identity,
    ref: snakeName,
    primary_responsibility: text,
    goal_statement: text,
    statuses: z.array(
      statusFormat
        .extend({ transfer_to_agent_ref: snakeName.optional() })
        .refine((it) => it.is_terminal || !it.transfer_to_agent_ref, "only a terminal status transfers"),
    ),
    // An empty list would open the tool everywhere.
    tools: z.array(z.strictObject({ name: snakeName, description: text, available_in_statuses: keys.min(1) })),
    pre_execution_hooks: z.array(z.strictObject({ name: snakeName, description: text })),
    activate: z.literal(false),
  })
  .superRefine(pipelineFaults);

export const planFormat = z.strictObject({
  plan: z
    .strictObject({
      agent_group: z.strictObject({ description: text }),
      decomposition: z
        .strictObject({ single_mode_explicitly_requested: z.literal(true), operator_instruction: text })
        .optional(),
      agents: z.array(agentFormat).min(1).max(MAX_MODES),
      status_webhooks: z.array(z.strictObject({ agent_ref: snakeName, status_key: snakeName, url: z.url() })),
      open_questions: z.array(text),
    })
    .refine(
      (it) => it.agents.length > 1 || it.decomposition || it.open_questions.length > 0,
      "one mode needs the operator's words",
    )
    .refine(({ agents }) => {
      const targets = agents.flatMap(({ statuses }) => statuses.flatMap((it) => it.transfer_to_agent_ref ?? []));
      return String([...new Set(targets)].sort()) === String(agents.slice(1).map(({ ref }) => ref));
    }, "every later mode, and nothing else, is transferred to"),
});

const workflow = { workflow_id: text };
const ARGUMENTS = {
  describe_agent_configuration: z.strictObject({}),
  get_account_readiness: z.strictObject({}),
  review_agent_system_plan: planFormat,
  create_agent_group: z.strictObject({ description: text }),
  create_workflow: z
    .strictObject({ ...identity, master_workflow_id: text, statuses: z.array(statusFormat) })
    .superRefine(pipelineFaults),
  update_workflow: z.strictObject({ ...workflow, goal_statement: text }),
  set_workflow_prompt: z.strictObject({ ...workflow, prompt: text }),
  create_workflow_tool: z
    .strictObject({
      ...workflow,
      name: snakeName,
      description: text,
      url: z.url(),
      method: z.literal("POST"),
      parameters: jsonSchemaFormat,
      headers: z.record(z.string(), text).optional(),
      call_once: z.boolean(),
      available_in_statuses: keys.min(1).optional(),
      auto_run_on_entry: z.literal(true).optional(),
    })
    .refine((it) => !it.available_in_statuses !== !it.auto_run_on_entry, "a tool is gated or runs on entry"),
  update_workflow_config: z.strictObject({ ...workflow, config: jsonSchemaFormat }),
  configure_status_webhook: z.strictObject({ ...workflow, status_key: snakeName, url: z.url() }),
  update_workflow_status: z.strictObject({
    ...workflow,
    status_key: snakeName,
    transfer_config: z.strictObject({ target_workflow_id: text }),
  }),
  get_workflow: z.strictObject(workflow),
  list_workflow_tools: z.strictObject(workflow),
};

export interface Call {
  tool: keyof typeof ARGUMENTS;
  arguments: object;
  /** What stands for the id that it returns, in later calls. */
  returns?: string;
  /** What must be so before the next call. */
  check?: string;
}

const [first, ...rest] = Object.entries(ARGUMENTS).map(([tool, shape]) =>
  z.strictObject({ tool: z.literal(tool), arguments: shape, returns: text.optional(), check: text.optional() }),
);
export const callsFormat = z.array(z.discriminatedUnion("tool", [first as NonNullable<typeof first>, ...rest]));

const rows = z.array(z.record(z.string(), z.unknown()));
export const ledgersFormat = z.strictObject({
  variables: rows.min(1),
  modes: rows.min(1),
  stages: rows.min(1),
  connections: rows,
  integrations: rows,
  knowledge: rows,
  conversion_source: text,
  rungs_passed_over: z.array(text),
  before_activating: z.array(text),
});
