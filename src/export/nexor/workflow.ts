import { isRepeated } from "../../readback/steps.ts";
import { allExceptions } from "../../spec/elements.ts";
import { argumentsOf } from "../../spec/fields.ts";
import type { Rule, Spec } from "../../spec/spec.ts";
import type { Tool } from "../../spec/tool.ts";
import { clipped } from "../../text/shorten.ts";
import { type Briefing, blocks, bullets, section } from "../briefing.ts";
import type { Values } from "../needs.ts";
import type { Field } from "./format.ts";
import { type Mode, toneKey } from "./modes.ts";
import { Pipeline } from "./pipeline.ts";
import type { Stage } from "./stage.ts";

/** A tool in one mode. Nexor runs it itself wherever the agent has nothing to decide. */
export interface ModeTool {
  tool: Tool;
  name: string;
  description: string;
  runs: "on_entry" | "status_automation" | "agent_decides";
  statuses: string[];
  once: boolean;
}

export interface Workflow extends Mode {
  name: string;
  goal: string;
  tone?: string;
  prompt: string;
  stages: Stage[];
  fields: Field[];
  tools: ModeTool[];
}

/** Whether `call_once` says exactly what a never-rule does. It counts within one mode, for one tool. */
export function isOncePerRun(spec: Spec, { guard }: Rule): boolean {
  const { tools = [], where = [], before, tally } = guard ?? {};
  const [tool = "", ...others] = tools;
  if (!tally || others.length > 0 || where.length > 0 || before || tally.sum || tally.same) return false;
  const isRun = tally.within === "run" || (tally.within === "case" && !spec.repeat);
  const isRead = spec.tools.find(({ name }) => name === tool)?.effect === "read";
  return isRun && (tally.over === 1 || tally.atLeast === 2) && !isRead && soleStep(spec, tool) !== undefined;
}

export function workflowOf(briefing: Briefing, mode: Mode, modes: Mode[], values: Values): Workflow {
  const { spec, say, steps, voice } = briefing;
  const { stages, fields } = new Pipeline(briefing, mode, modes);
  const tools = briefing.access.granted.flatMap((tool) => modeTool(briefing, mode, stages, tool) ?? []);
  const elsewhere = briefing.access.granted
    .map(({ name }) => name)
    .filter((name) => !tools.some(({ tool }) => tool.name === name));
  const isLast = mode.end === steps.length;
  const tone = values[toneKey(spec, mode)];
  const own = steps.slice(mode.start, mode.end).map((step) => voice.action(step.text));
  const automatic = tools.filter(({ runs }) => runs !== "agent_decides").map(({ tool }) => tool.name);
  const how = [
    say(mode.start === 0 ? "nexor.begin" : "nexor.arrival"),
    say("nexor.record"),
    ...(automatic.length > 0 ? [say("nexor.automatic", { tools: voice.tools(automatic, "and") })] : []),
    ...(isLast ? [] : [say("nexor.silentTransfer")]),
    ...(tone ? [say("nexor.tone", { tone })] : []),
  ];
  const repeat = stages.some(({ key }) => key === "next_case") ? briefing.repeat() : [];
  const stepSection = section(
    say("heading.steps"),
    briefing.stepList(mode.start, mode.end),
    ...repeat,
    isLast ? briefing.closing() : "",
  );
  return {
    ...mode,
    name: modes.length > 1 ? `${clipped(spec.name, 60)} (${mode.number}/${modes.length})` : briefing.name,
    goal: clipped(say("nexor.goal", { steps: own.join("; ") }), 500),
    tone,
    prompt: blocks(
      ...briefing.opening(elsewhere),
      stepSection,
      section(say("heading.statuses"), bullets(how)),
      ...briefing.ruleSections(),
    ),
    stages,
    fields,
    tools,
  };
}

function modeTool(briefing: Briefing, mode: Mode, stages: Stage[], tool: Tool): ModeTool | undefined {
  const { spec, say } = briefing;
  const statuses = stages.filter(({ tools }) => tools?.includes(tool.name)).map(({ key }) => key);
  if (statuses.length === 0) return undefined;
  const index = soleStep(spec, tool.name) ?? -1;
  const step = spec.steps[index];
  const isCertain = step?.reaches.length === 1 && argumentsOf(tool).length === 0 && !isRepeated(spec, index);
  const isRead = tool.effect === "read";
  const onEntry = isCertain && isRead && index === mode.start && !step.onlyIf?.length;
  const runs = onEntry ? "on_entry" : isCertain && !isRead ? "status_automation" : "agent_decides";
  return {
    tool,
    name: briefing.spell(tool.name),
    description: `${tool.description} ${say(runs === "agent_decides" ? "nexor.tool" : "nexor.toolAutomatic")}`.trim(),
    runs,
    statuses,
    once:
      runs === "status_automation" ||
      spec.never.some((rule) => rule.guard?.tools[0] === tool.name && isOncePerRun(spec, rule)),
  };
}

/** The index of the one step that uses a tool, if nothing else does. */
function soleStep(spec: Spec, tool: string): number | undefined {
  const [first, ...others] = [...spec.steps, ...allExceptions(spec)].flatMap(({ reaches }, index) =>
    reaches?.includes(tool) ? [index] : [],
  );
  return first !== undefined && first < spec.steps.length && others.length === 0 ? first : undefined;
}
