import { Problem } from "../../problem.ts";
import { allExceptions, stepsOf } from "../../spec/elements.ts";
import { REQUESTER } from "../../spec/spec.ts";
import { oneLine } from "../../text/printable.ts";
import { clipped } from "../../text/shorten.ts";
import { speaker } from "../../wording/wording.ts";
import { accessOf } from "../access.ts";
import { Briefing } from "../briefing.ts";
import { ENDPOINT, toolNamer } from "../contracts.ts";
import { jsonFile } from "../files.ts";
import { untemplated } from "../inert.ts";
import { type Need, NONE, questionOf } from "../needs.ts";
import { authorization, callsOf, identityOf, type Plan } from "../nexor/calls.ts";
import { callsFormat, ledgersFormat, MAX_MODES, planFormat } from "../nexor/format.ts";
import { ledgersOf } from "../nexor/ledgers.ts";
import { modesOf, possibleStarts, toneKey } from "../nexor/modes.ts";
import { statusOf } from "../nexor/stage.ts";
import { isOncePerRun, type Workflow, workflowOf } from "../nexor/workflow.ts";
import type { Order, Request, Target, Written } from "../target.ts";

/** The agent's own tools on Nexor, whose names one of ours must not take. */
const BUILT_IN = [
  ...["get_available_slots", "confirm_and_book", "create_event", "reschedule_event", "cancel_event"],
  ...["request_channel_swap", "schedule_followup", "save_field", "patch_metadata", "set_lead_status", "update_lead"],
];
/** Each status lists every field and tool before it, so the files grow with the square of the steps. */
const MAX_STEPS = 200;
const EXAMPLE_LOCALES = { en: "en-US", pt: "pt-BR", es: "es-MX" } as const;

export const nexor: Target = {
  title: "Nexor",
  needs,
  holds: ({ spec }, kind, rule) => (kind === "never" && isOncePerRun(spec, rule) ? "once" : undefined),
  write,
};

function needs(request: Request): Need[] {
  const { spec, values } = request;
  if (spec.steps.length > MAX_STEPS) {
    const say = speaker(spec.language, "exporting");
    throw new Problem(
      say("tooLong", { count: spec.steps.length, most: MAX_STEPS, platform: nexor.title }),
      say("tooLong.next"),
    );
  }
  const { granted, withheld } = accessOf(nexor, request);
  const modes = modesOf(spec, values);
  const waits = allExceptions(spec).filter(({ then }) => then === "ask" || then === "handover");
  const needsPeople = withheld.length + waits.length > 0 || spec.steps.some(({ by }) => by);
  const waitsForLead =
    waits.some(({ then, to }) => then === "ask" && to === REQUESTER) || spec.steps.some(({ by }) => by === REQUESTER);
  const steps = stepsOf(spec);
  const label = (index: number): string => `${index + 1}. ${oneLine(steps[index]?.text ?? "")}`;
  const options = possibleStarts(spec).map((index) => ({ value: steps[index]?.id ?? "", label: label(index) }));
  const tones = modes.map(
    (mode): Need => ({ name: "tone", key: toneKey(spec, mode), about: clipped(label(mode.start), 60) }),
  );
  const hasTools = granted.length > 0;
  const wanted: (Need | false)[] = [
    options.length > 0 && { name: "modes", options, many: MAX_MODES - 1 },
    (options.length === 0 || values.modes === NONE) && { name: "one-mode" },
    ...(modes.length > 1 ? tones : []),
    { name: "locale", shape: "locale", example: EXAMPLE_LOCALES[spec.language] },
    !spec.trigger.timezone && { name: "timezone", shape: "timezone", example: "America/Santiago" },
    hasTools && ENDPOINT,
    hasTools && { name: "token-variable", shape: "variable", optional: true },
    needsPeople && {
      name: "webhook",
      shape: "address",
      example: "https://desk.example.com/nexor",
    },
    waitsForLead && { name: "wait-hours", shape: "count", example: "48" },
    { name: "conversion" },
  ];
  return wanted.filter((need) => !!need);
}

function write(order: Order): Written {
  const { spec, access, missing } = order;
  const values: Order["values"] = { timezone: spec.trigger.timezone, ...order.values };
  const briefing = new Briefing(spec, access, { name: toolNamer(access, BUILT_IN) });
  const modes = modesOf(spec, values);
  const workflows = modes.map((mode) => workflowOf(briefing, mode, modes, values));
  const tell = speaker(spec.language, "exporting");
  const plan: Plan = {
    agent_group: { description: clipped(briefing.summary(), 500) },
    decomposition: values["one-mode"] && {
      single_mode_explicitly_requested: true,
      operator_instruction: values["one-mode"],
    },
    agents: workflows.map((workflow) => agentOf(workflow, values)),
    status_webhooks: workflows.flatMap(({ ref, stages }) =>
      stages.filter((it) => it.executor).map(({ key }) => ({ agent_ref: ref, status_key: key, url: values.webhook })),
    ),
    open_questions: missing.map((need) => questionOf(need, tell)),
  };
  const inert = (text: string): string => (text === authorization(values) ? text : untemplated(text));
  const pauses = workflows.some(({ stages }) => stages.some(({ category }) => category === "paused"));
  return {
    files: [
      jsonFile("plan.json", planFormat, { plan }, untemplated),
      jsonFile("calls.json", callsFormat, callsOf(plan, workflows, values), inert),
      jsonFile("ledgers.json", ledgersFormat, ledgersOf(briefing, workflows, values), untemplated),
    ],
    carried: { trigger: "setUpThere", order: "staged", exceptions: "noticed", closing: "noticed" },
    notes: [
      tell("note.nexor"),
      ...(pauses ? [tell("note.nexor.pause", { status: briefing.say("status.resumed") })] : []),
    ],
  };
}

function agentOf(workflow: Workflow, values: Order["values"]): object {
  const { ref, goal, stages, fields, tools } = workflow;
  const [hooks, gated] = [true, false].map((onEntry) => tools.filter(({ runs }) => (runs === "on_entry") === onEntry));
  return {
    ref,
    ...identityOf(workflow, values),
    primary_responsibility: goal,
    goal_statement: goal,
    fields,
    statuses: stages.map((stage) => ({ ...statusOf(stage, values), transfer_to_agent_ref: stage.transfersTo })),
    tools: gated?.map(({ name, description, statuses }) => ({ name, description, available_in_statuses: statuses })),
    pre_execution_hooks: hooks?.map(({ name, description }) => ({ name, description })),
    activate: false,
  };
}
