import * as z from "zod";
import { clipped } from "../../text/shorten.ts";
import { speaker } from "../../wording/wording.ts";
import { accessOf, RULE_KINDS } from "../access.ts";
import { Briefing, blocks, bullets, section } from "../briefing.ts";
import { ENDPOINT, factInWords, snakeName } from "../contracts.ts";
import { jsonFile } from "../files.ts";
import { factsOf } from "../flow.ts";
import { unmentioned, untemplated } from "../inert.ts";
import { identifier, namer } from "../names.ts";
import type { Need } from "../needs.ts";
import type { Order, Request, Target, Written } from "../target.ts";
import { conduitNamer, contractOf, toolFormat } from "./conduit-tools.ts";
import { kebabName } from "./skill.ts";

const SECTIONS = [
  "Not this skill",
  "Required context",
  "Decide from the result",
  "Action (writes only)",
  "Reply",
  "Resolution",
] as const;
const TRIGGERS = { conversation: "message", event: "webhook", schedule: "cron", manual: "manual" } as const;
const OUTPUT_TYPES = { text: "string", number: "number", boolean: "boolean", enum: "string" } as const;
const MAX_AGENT_NAME = 20;
const SKILL_ID = "<id of the skill>";

const text = z.string().min(1);
const skillFormat = z.strictObject({
  workspace_id: text,
  name: kebabName,
  display_name: text,
  description: text.min(150).max(500),
  body: text.refine((body) => String(body.match(/(?<=^## ).*/gm)) === String(SECTIONS), "must have the six sections"),
  allowed_tools: z.array(kebabName),
  enabled: z.boolean(),
  auto_assign_to_existing_v2_agents: z.literal(false),
});
const agentFormat = z.strictObject({
  workspace_id: text,
  name: text.max(MAX_AGENT_NAME),
  description: text,
  instructions: text,
  guardrails: z.array(z.strictObject({ title: text, knowledge: text })),
  skill_ids: z.array(text),
  operation_mode: z.enum(["copilot", "inactive"]),
  output_schema: z.array(
    z.strictObject({ name: snakeName, description: text, type: z.enum(OUTPUT_TYPES), is_required: z.boolean() }),
  ),
  triggers: z.array(z.strictObject({ name: text, type: z.enum(TRIGGERS), config: z.object({}), enabled: z.boolean() })),
});
const switchFormat = z.strictObject({ workspace_id: text, tool_name: kebabName, source: text, enabled: z.boolean() });

export const conduit: Target = { title: "Conduit", needs, write };

function needs(request: Request): Need[] {
  const hasTools = accessOf({}, request).granted.length > 0;
  return [{ name: "workspace-id", shape: "code" }, { name: "neighbour" }, ...(hasTools ? [ENDPOINT] : [])];
}

function write({ id, spec, access, values, approved, missing }: Order): Written {
  const name = conduitNamer(access);
  const briefing = new Briefing(spec, access, { name, mention: (tool) => `@${tool}` });
  const { say } = briefing;
  const tell = speaker(spec.language, "exporting");
  const [skillName, tools] = [identifier(id, "-"), access.granted.map((tool) => name(tool.name))];
  const mentions = new Set([skillName, ...tools]);
  const inert = (words: string): string => unmentioned(untemplated(words), mentions);
  const fitted = (words: string, most: number): string => clipped(inert(words), most);
  const workspace = { workspace_id: values["workspace-id"] };
  const neighbour = values.neighbour ?? say("conduit.anotherSkill");

  const skill = {
    ...workspace,
    name: skillName,
    display_name: briefing.name,
    description: say("conduit.description", {
      name: fitted(spec.name, 50),
      trigger: fitted(spec.trigger.text ?? "", 70),
      told: String(spec.trigger.text !== undefined && spec.trigger.kind !== "schedule"),
      neighbour: fitted(neighbour, 40),
      tools: fitted(tools.join(", "), 90) || say("conduit.noTool"),
    }),
    body: bodyOf(briefing, neighbour),
    allowed_tools: tools,
    enabled: true,
    auto_assign_to_existing_v2_agents: false,
  };
  const facts = factsOf(spec);
  const outputName = namer(
    facts.map(({ key }) => key),
    "_",
  );
  // Copilot holds replies, but nothing says that it holds a tool call.
  const isReady = approved && missing.length === 0 && access.withheld.length === 0;
  const agent = {
    ...workspace,
    name: fitted(spec.name, MAX_AGENT_NAME),
    description: clipped(briefing.summary(), 500),
    instructions: blocks(
      briefing.role(),
      say("conduit.useSkill", { skill: `@${skillName}` }),
      bullets(briefing.conduct()),
    ),
    guardrails: RULE_KINDS.flatMap((kind) =>
      spec[kind].map((it) => ({
        title: clipped(say(`conduit.guardrail.${kind}`, { text: it.text }), 80),
        knowledge: briefing.rule(kind, it),
      })),
    ),
    skill_ids: [SKILL_ID],
    operation_mode: isReady ? "copilot" : "inactive",
    output_schema: facts.map((fact) => ({
      name: outputName(fact.key),
      description: factInWords(fact, true) || fact.key,
      type: OUTPUT_TYPES[fact.type],
      is_required: false,
    })),
    // Conduit's documents disagree about `config`, so it is left for the app to fill in.
    triggers: [
      { name: clipped(briefing.trigger(), 120), type: TRIGGERS[spec.trigger.kind], config: {}, enabled: false },
    ],
  };
  const contracts = access.granted.map((tool) => ({
    ...workspace,
    ...contractOf(briefing, tool, name(tool.name), values.endpoint),
  }));
  const switches = tools.map((tool_name) => ({ ...workspace, tool_name, source: "custom", enabled: true }));
  return {
    files: [
      jsonFile("1-custom-tools.json", z.array(toolFormat), contracts, untemplated),
      jsonFile("2-skill.json", skillFormat, skill, inert),
      jsonFile("3-agent.json", agentFormat, agent, inert),
      jsonFile("4-agent-tools.json", z.array(switchFormat), switches),
    ],
    carried: { trigger: "setUpThere", order: "told", exceptions: "told", closing: "told" },
    notes: [
      tell(`note.conduit.${agent.operation_mode as "copilot" | "inactive"}`),
      tell("note.conduit"),
      ...(tools.length > 0 ? [tell("note.conduit.backend")] : []),
    ],
  };
}

function bodyOf(briefing: Briefing, neighbour: string): string {
  const { say, spec, voice, access } = briefing;
  const writes = access.granted.filter(({ effect }) => effect !== "read").map(({ name }) => name);
  const actions = writes.map((tool) => {
    const steps = [...briefing.steps.entries()].filter(([, step]) => step.reaches.includes(tool));
    const numbers = steps.map(([index]) => index + 1).join(", ");
    return say("conduit.action", { tool: voice.tools([tool], "and"), numbers, inSteps: String(numbers !== "") });
  });
  const content: Record<(typeof SECTIONS)[number], string[]> = {
    "Not this skill": [bullets([say("conduit.notThis", { neighbour })])],
    "Required context": [bullets([say("conduit.context"), ...briefing.reads()])],
    "Decide from the result": [
      briefing.stepList(),
      ...briefing.repeat(),
      bullets([...briefing.anywhere(), say("conduit.failure")]),
    ],
    "Action (writes only)": [
      bullets(writes.length > 0 ? [...actions, say("conduit.confirm")] : [say("conduit.noAction")]),
      spec.approvals.length + spec.never.length > 0 ? say("conduit.guardrails") : "",
    ],
    Reply: [bullets([say("conduit.reply")])],
    Resolution: [bullets([briefing.closing(), say("conduit.open")])],
  };
  const opening = `# ${briefing.name} handler\n${say("conduit.useWhen", { trigger: briefing.trigger() })}`;
  return blocks(opening, ...SECTIONS.map((heading) => section(heading, ...content[heading])));
}
