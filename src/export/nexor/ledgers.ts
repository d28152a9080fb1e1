import type { Briefing } from "../briefing.ts";
import type { Values } from "../needs.ts";
import { statusOf } from "./stage.ts";
import type { Workflow } from "./workflow.ts";

const WHY = {
  on_entry: "It takes no arguments and opens the mode, so Nexor runs it before the first message.",
  status_automation: "It takes no arguments, so entering its status runs it, once for each lead.",
  agent_decides: "The agent has to choose it or supply its arguments, and needs the result to go on.",
};

/** The tables that whoever builds the agent on Nexor checks it against. */
export function ledgersOf({ spec, access }: Briefing, workflows: Workflow[], values: Values): object {
  const rows = (of: (workflow: Workflow) => object[]): object[] =>
    workflows.flatMap((workflow) => of(workflow).map((row) => ({ mode: workflow.ref, ...row })));
  const unserved = spec.reads.filter(({ tool = "" }) => access.among([tool]).length === 0);
  return {
    variables: rows(({ fields, stages }) => {
      const readers = stages.map(({ key, required = [], entries }) => ({
        key,
        reads: new Set([...required, ...entries.flat().map(({ field }) => field)]),
      }));
      return fields.map(({ key, type, extraction_hints }) => ({
        key,
        type,
        store: "workflow field",
        obtained: extraction_hints.split("\n")[0],
        read_by: readers.filter(({ reads }) => reads.has(key)).map((stage) => stage.key),
      }));
    }),
    modes: rows(({ name, goal, tone, start, end }) => [
      { name, intent: goal, register: tone, steps: [start + 1, end], operator_instruction: values["one-mode"] },
    ]),
    stages: rows(({ stages, tools }) => {
      const gated = tools.filter(({ runs }) => runs !== "on_entry");
      return stages.map((stage) => {
        const { key, entry_hint, required_field_keys, transition_rules, timeout_config } = statusOf(stage, values);
        const open = new Set(stage.tools);
        const unlocks = gated.filter(({ tool }) => open.has(tool.name)).map(({ name }) => name);
        const fires = stage.transfersTo ? "transfer" : stage.executor && "status webhook";
        return {
          key,
          entry_hint,
          required_field_keys,
          transition_rules,
          timeout_config,
          unlocks,
          fires,
          executor: stage.executor,
        };
      });
    }),
    connections: workflows.flatMap(({ ref, stages }) =>
      stages
        .filter(({ transfersTo, category }) => transfersTo || category === "paused")
        .map(({ key, transfersTo, executor }) => ({
          source_agent_ref: ref,
          source_status_key: key,
          boundary_shape: transfersTo ? "terminal transfer" : "pause",
          executor,
          target_agent_ref: transfersTo ?? ref,
          target_status_key: transfersTo ? undefined : "resumed",
        })),
    ),
    integrations: rows(({ tools }) =>
      tools.map(({ name, tool, runs, statuses, once }) => ({
        name,
        catalogue_name: tool.name,
        runs,
        why: WHY[runs],
        available_in_statuses: runs === "on_entry" ? undefined : statuses,
        call_once: once,
      })),
    ),
    knowledge: unserved.map(({ text }) => ({
      needed: text,
      supply_as: "a knowledge base on each mode, or lead metadata",
    })),
    conversion_source: values.conversion,
    rungs_passed_over: [
      "Reminder and recontact rules: the job has no meeting lifecycle of Nexor's own.",
      "Background jobs and functions: statuses, timeouts and webhooks say all of it without code.",
    ],
    before_activating: [
      "Call each gated tool outside its statuses and see tool_not_available_in_stage, then inside them and see it work.",
      "Take a test lead through every row of `connections`, and see that each executor is told.",
      "Attach what `knowledge` lists, and read it back with list_knowledge_bases.",
      "Send one conversion from `conversion_source`, unless it was put off.",
    ],
  };
}
