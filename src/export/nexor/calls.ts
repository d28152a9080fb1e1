import { toolAddress } from "../contracts.ts";
import type { Values } from "../needs.ts";
import type { Call } from "./format.ts";
import { statusOf } from "./stage.ts";
import type { Workflow } from "./workflow.ts";

const GROUP = "<id of the agent group>";

export interface Plan {
  agent_group: { description: string };
  [rest: string]: unknown;
}

export function identityOf({ name }: Workflow, values: Values): object {
  return { name, goal_type: "custom", language: values.locale, timezone: values.timezone };
}

/** In an order where nothing names what does not exist yet. Nothing here activates an agent. */
export function callsOf(plan: Plan, workflows: Workflow[], values: Values): Call[] {
  const each = (calls: (workflow: Workflow, id: { workflow_id: string }) => Call[]): Call[] =>
    workflows.flatMap((workflow) => calls(workflow, { workflow_id: idOf(workflow.ref) }));
  return [
    { tool: "describe_agent_configuration", arguments: {} },
    { tool: "get_account_readiness", arguments: {} },
    {
      tool: "review_agent_system_plan",
      arguments: { plan },
      check: "Go no further until ready_for_signoff is true and the operator has agreed to the summary.",
    },
    { tool: "create_agent_group", arguments: plan.agent_group, returns: GROUP },
    ...each((workflow, id) => [
      {
        tool: "create_workflow",
        arguments: {
          master_workflow_id: GROUP,
          ...identityOf(workflow, values),
          statuses: workflow.stages.map((stage) => statusOf(stage, values)),
          fields: workflow.fields,
        },
        returns: id.workflow_id,
        check:
          'The result\'s status is "created", and pipeline_reconciliation lists no leftover, missing key or warning.',
      },
      { tool: "update_workflow", arguments: { ...id, goal_statement: workflow.goal } },
      { tool: "set_workflow_prompt", arguments: { ...id, prompt: workflow.prompt } },
    ]),
    ...each((workflow, id) => toolCalls(workflow, id, values)),
    ...each(({ stages }, id) =>
      stages
        .filter(({ executor }) => executor)
        .map(({ key }) => ({
          tool: "configure_status_webhook",
          arguments: { ...id, status_key: key, url: values.webhook },
        })),
    ),
    ...each(({ stages }, id) =>
      stages.flatMap(({ key, transfersTo }) => {
        const transfer_config = { target_workflow_id: idOf(transfersTo ?? "") };
        return transfersTo
          ? [{ tool: "update_workflow_status", arguments: { ...id, status_key: key, transfer_config } }]
          : [];
      }),
    ),
    ...each((_, id) => [
      {
        tool: "get_workflow",
        arguments: id,
        check: "Statuses and transfers are those in ledgers.json. A channel prompt with a body needs the rules too.",
      },
      { tool: "list_workflow_tools", arguments: id, check: "Each tool's statuses are those in ledgers.json." },
    ]),
  ];
}

/** A tool is gated as it is made, so that it is never open everywhere. */
function toolCalls({ tools }: Workflow, id: object, values: Values): Call[] {
  const Authorization = authorization(values);
  const made = tools.map(
    ({ tool, name, description, runs, statuses, once }): Call => ({
      tool: "create_workflow_tool",
      arguments: {
        ...id,
        name,
        description,
        url: toolAddress(values.endpoint, tool.name),
        method: "POST",
        parameters: tool.inputSchema,
        headers: Authorization && { Authorization },
        call_once: once,
        ...(runs === "on_entry" ? { auto_run_on_entry: true } : { available_in_statuses: statuses }),
      },
    }),
  );
  const status_automations = tools
    .filter(({ runs }) => runs === "status_automation")
    .map(({ name, statuses: [on_status_key] }) => ({
      key: `run_${name}`,
      on_status_key,
      enabled: true,
      action: "run_tool",
      tool: name,
      args_template: {},
    }));
  const config = { status_automations };
  return status_automations.length > 0
    ? [...made, { tool: "update_workflow_config", arguments: { ...id, config } }]
    : made;
}

/** The one template in the export. The key itself stays in Nexor's environment variables. */
export function authorization(values: Values): string | undefined {
  return values["token-variable"] && `Bearer {{env.${values["token-variable"]}}}`;
}

function idOf(ref: string): string {
  return `<id of ${ref}>`;
}
