import * as z from "zod";
import type { OfferedTool } from "../model/turn.ts";
import {
  activeRound,
  type Course,
  exceptionId,
  exceptionsOpen,
  isConversation,
  isReady,
  placeOf,
  roundAt,
  stepAt,
  toolsOpen,
} from "./course.ts";
import { factsSchema } from "./facts.ts";
import type { Round } from "./state.ts";

export const FINISH = "sayback_finish_step";
export const RAISE = "sayback_raise_exception";
export const NEXT_ROUND = "sayback_next_round";
export const HAND_OVER = "sayback_hand_over";
export const SAY = "sayback_say";

const words = (description: string): z.ZodString => z.string().trim().min(1).describe(description);
// Models fill a field that they have no use for with a null or a blank.
const optional = (description: string): z.ZodOptional<z.ZodPreprocess<z.ZodOptional<z.ZodString>>> =>
  z
    .preprocess((value) => value || undefined, z.string().trim().optional())
    .describe(description)
    .optional();
const unsure = optional("Only if you had to guess: what you were unsure of.");

export const CONTROLS = {
  [FINISH]: z
    .object({
      step: words("The id of the step."),
      facts: z.looseObject({}).nullish().describe("What the step finds, if it lists any facts."),
      note: optional("One sentence on what you found or decided."),
      unsure,
    })
    .describe("Declare the current step finished, or the work that a raised exception called for."),
  [RAISE]: z
    .object({
      exception: words("The id of the exception."),
      note: optional("What happened. If a person is to be asked, the question exactly as they should read it."),
      unsure,
    })
    .describe("Say that one of the listed exceptions has happened. This commits you to its outcome."),
  [NEXT_ROUND]: z
    .object({
      item: optional("The next item, named so that a person could tell it from the others."),
      noMore: z.boolean().optional().describe("True, in place of an item, when none is left."),
      unsure,
    })
    .refine(({ item, noMore }) => Boolean(item) !== Boolean(noMore), "Give either `item` or `noMore: true`")
    .describe("Between rounds: begin the round for the next item, or say that there are no more."),
  [HAND_OVER]: z
    .object({ note: words("Why, and what is left to do."), unsure })
    .describe("Give this case to a person, when the job as written cannot be done."),
  [SAY]: z
    .object({
      message: words("What the requester will read."),
      expectReply: z.boolean().optional().describe("False to go on without their reply. True if left out."),
      unsure,
    })
    .describe("Speak to the requester. This is the only way that they hear from you."),
};

export type Control = keyof typeof CONTROLS;
export type ControlArgs<Name extends Control> = z.infer<(typeof CONTROLS)[Name]>;

export function isControl(name: string): name is Control {
  return Object.hasOwn(CONTROLS, name);
}

/** A control as a tool, in a form that fits any step. */
function controlTool(name: Control): OfferedTool {
  const { description = "", ...inputSchema } = jsonSchema(CONTROLS[name]);
  return { name, description, inputSchema };
}

const TOOLS = new Map(Object.keys(CONTROLS).map((name) => [name, controlTool(name as Control)]));

/** Every tool and control that the agent may use now, in a fixed order. */
export function offeredTools(course: Course): OfferedTool[] {
  const round = activeRound(course);
  if (!isReady(course, round)) return [];
  const open = toolsOpen(course, round);
  const tools = course.spec.tools
    .filter(({ name }) => open.has(name) && !isControl(name))
    .map(({ name, description, inputSchema }) => ({ name, description, inputSchema }));
  return [...tools, ...controlsOpen(course, round)];
}

function controlsOpen(course: Course, round: Round): OfferedTool[] {
  const step = stepAt(course, round);
  const exceptions = exceptionsOpen(course, round).map(exceptionId);
  const facts = step.finds?.length && !round.visit.raised ? jsonSchema(factsSchema(step)) : undefined;
  // It is offered a step early, so that one turn can end a round and begin the next.
  const isNearRounds =
    roundAt(course, 0).repeating === "open" ||
    placeOf(course, course.spec.repeat?.from) === placeOf(course, step.id) + 1;
  return [
    !round.repeating && fitted(FINISH, facts ? { facts } : {}),
    exceptions.length > 0 && fitted(RAISE, { exception: { type: "string", enum: exceptions } }),
    isNearRounds && fitted(NEXT_ROUND),
    isConversation(course) && fitted(SAY),
    fitted(HAND_OVER),
  ].filter((tool) => tool !== false);
}

/** The control, requiring these narrower arguments. */
function fitted(name: Control, narrower: Record<string, unknown> = {}): OfferedTool {
  const tool = TOOLS.get(name) as OfferedTool;
  const { properties, required = [] } = tool.inputSchema as { properties: object; required?: string[] };
  const inputSchema = {
    type: "object",
    properties: { ...properties, ...narrower },
    required: [...new Set([...required, ...Object.keys(narrower)])],
  };
  return { ...tool, inputSchema };
}

function jsonSchema(schema: z.ZodType): z.core.JSONSchema.BaseSchema {
  const { $schema: _, ...rest } = z.toJSONSchema(schema, { io: "input" });
  return rest;
}
