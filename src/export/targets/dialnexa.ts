import * as z from "zod";
import { fieldInWords } from "../../readback/tool-words.ts";
import type { Scalar } from "../../spec/guard.ts";
import type { Spec } from "../../spec/spec.ts";
import { clipped } from "../../text/shorten.ts";
import { speaker } from "../../wording/wording.ts";
import { Briefing, blocks, bullets, section } from "../briefing.ts";
import { contractsFile, factInWords, toolNamer } from "../contracts.ts";
import { jsonFile } from "../files.ts";
import { type Choice, choiceOf, factsOf } from "../flow.ts";
import { untemplated } from "../inert.ts";
import { namer } from "../names.ts";
import type { Need } from "../needs.ts";
import type { Order, Request, Target, Written } from "../target.ts";

const TYPES = { single: "Single_Prompt_Agent", flow: "Conversational_Flow_Agent", ivr: "IVR_Agent" } as const;
const FIELD_TYPES = { text: "STRING", number: "NUMBER", boolean: "BOOLEAN", enum: "STRING" } as const;
const MAX_TITLE = 70;
const MAX_DESCRIPTION = 500;
const KEYS_ON_A_PHONE = 9;

const spoken = z.string().regex(/^(?![\s\S]*\{\{)\s*\S/, "must be text with no template in it");
const nodeFormat = z.strictObject({
  kind: z.enum(["menu", "collect", "connect_agent", "promote", "hangup"]),
  prompt_text: spoken,
  no_input_prompt_text: spoken.optional(),
  edges: z.record(z.string().regex(/^\d$/), z.string()).optional(),
});
const menuFormat = z
  .strictObject({ entry_node: z.string(), nodes: z.record(z.string(), nodeFormat) })
  .refine(({ entry_node, nodes }) => {
    const targets = Object.values(nodes).flatMap(({ edges = {} }) => Object.values(edges));
    return [entry_node, ...targets].every((id) => id in nodes);
  }, "every key must lead to a node");
const argumentsFormat = z
  .strictObject({
    title: spoken.max(MAX_TITLE),
    description: spoken,
    agent_type: z.enum(TYPES).optional(),
    agent_identity: spoken.optional(),
    agent_background: spoken.optional(),
    prompt_text: spoken,
    welcome_message: spoken.optional(),
    ivr_menu: menuFormat.optional(),
    language_id: z.string(),
    voice_id: z.string(),
    extra_config: z.record(z.string(), z.unknown()).optional(),
  })
  .refine((it) => it.agent_type !== TYPES.flow || (it.agent_identity && it.agent_background), "a flow needs a persona")
  .refine((it) => (it.agent_type === TYPES.ivr) === !!it.ivr_menu, "a menu goes with IVR_Agent");

export const dialnexa: Target = { title: "DialNexa", needs, write };

function needs({ spec }: Request): Need[] {
  const say = speaker(spec.language, "exporting");
  const types = (["single", "flow", "ivr"] as const).filter((type) => type !== "ivr" || menuChoice(spec));
  return [
    { name: "type", options: types.map((value) => ({ value, label: say(`type.${value}`) })) },
    { name: "language-id", shape: "code", example: "lang_abc123" },
    { name: "voice-id", shape: "code", example: "voice_abc123" },
    { name: "welcome", optional: true },
  ];
}

/** The first set of named choices that the steps branch on, if a keypad can offer it. A yes or no is a judgement. */
function menuChoice(spec: Spec): Choice | undefined {
  return spec.steps
    .map((step) => choiceOf(spec, step))
    .find((choice) => choice?.fact.type === "enum" && choice.values.length <= KEYS_ON_A_PHONE);
}

function write({ spec, access, values }: Order): Written {
  const name = toolNamer(access);
  const briefing = new Briefing(spec, access, { name });
  const { say } = briefing;
  const tell = speaker(spec.language, "exporting");
  const type = values.type as keyof typeof TYPES | undefined;
  const choice = type === "ivr" ? menuChoice(spec) : undefined;
  const onTheLine = [
    say("voice.speech"),
    ...(choice ? [say("voice.afterMenu", { fact: factInWords(choice.fact) })] : []),
  ];
  const speech = section(say("heading.voice"), bullets(onTheLine));
  const persona = type === "flow" && {
    agent_identity: `${briefing.role()} ${briefing.trigger()} ${briefing.closing()}`,
    agent_background: bullets(briefing.reads()) || briefing.summary(),
    prompt_text: blocks(briefing.stepSection(), ...briefing.ruleSections(), speech),
  };
  const facts = factsOf(spec);
  const fieldName = namer(
    facts.map(({ key }) => key),
    "_",
  );
  const post_call_analysis = facts.map((fact) => ({
    field_name: fieldName(fact.key),
    field_type: FIELD_TYPES[fact.type],
    field_description: factInWords(fact, true),
  }));
  const { timezone } = spec.trigger;
  const createAgent = {
    title: clipped(untemplated(spec.name), MAX_TITLE),
    description: clipped(briefing.summary(), MAX_DESCRIPTION),
    agent_type: type && TYPES[type],
    ...(persona || { prompt_text: briefing.markdown(speech) }),
    welcome_message: values.welcome,
    ivr_menu: choice && menuOf(briefing, choice.values),
    language_id: values["language-id"],
    voice_id: values["voice-id"],
    ...((facts.length > 0 || timezone) && {
      extra_config: { timezone, ...(facts.length > 0 && { post_call_analysis }) },
    }),
  };
  const hasTools = access.granted.length > 0;
  return {
    files: [
      jsonFile("create_agent.json", argumentsFormat, createAgent, untemplated),
      ...(hasTools ? [contractsFile("functions.json", access, name)] : []),
    ],
    carried: { trigger: "setUpThere", order: "told", exceptions: "told", closing: "told" },
    notes: [
      tell("note.dialnexa"),
      ...(hasTools ? [tell("note.connect", { file: "functions.json" })] : []),
      ...(choice ? [tell("note.menu")] : []),
    ],
  };
}

/** Each key hands the call to the AI agent, since a menu can use no tool. */
function menuOf({ say }: Briefing, values: Scalar[]): z.input<typeof menuFormat> {
  const keys = values.map((value, index) => ({ key: index + 1, choice: fieldInWords(String(value)) }));
  const prompt_text = keys.map((it) => say("menu.option", it)).join(" ");
  const menu = {
    kind: "menu" as const,
    prompt_text,
    no_input_prompt_text: `${say("menu.silence")} ${prompt_text}`,
    edges: Object.fromEntries(keys.map(({ key }) => [key, `choice_${key}`])),
  };
  const chosen = keys.map((it) => [`choice_${it.key}`, { kind: "promote", prompt_text: say("menu.chosen", it) }]);
  return { entry_node: "menu", nodes: { menu, ...Object.fromEntries(chosen) } };
}
