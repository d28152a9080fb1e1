import * as z from "zod";
import type { ToolCall } from "../model/turn.ts";
import { callsInFlight, proposeCall } from "./calls.ts";
import {
  CONTROLS,
  type Control,
  type ControlArgs,
  FINISH,
  HAND_OVER,
  isControl,
  NEXT_ROUND,
  RAISE,
  SAY,
} from "./control-tools.ts";
import {
  activeRound,
  type Course,
  exceptionAt,
  exceptionId,
  exceptionsOpen,
  isConversation,
  isReady,
  placeOf,
  record,
  stepAt,
} from "./course.ts";
import type { Refusal } from "./events.ts";
import { conclude, raise } from "./exceptions.ts";
import { factsSchema } from "./facts.ts";
import { beginRound, closeRepeat, endRound, goTo, waitFor } from "./flow.ts";
import type { CallRecord, Round } from "./state.ts";
import type { Standing } from "./world.ts";

export interface Refused {
  cause: Refusal;
  detail?: string;
}

type Transition<Name extends Control> = (course: Course, round: Round, args: ControlArgs<Name>) => Refused | undefined;

const TRANSITIONS: { [Name in Control]: Transition<Name> } = {
  [FINISH]: finishStep,
  [RAISE]: raiseException,
  [NEXT_ROUND]: nextRound,
  [HAND_OVER]: handOver,
  [SAY]: say,
};

/** Applies whatever an agent proposes, a control or a tool call. If a call is returned, send it and then settle it. */
export function applyMove(course: Course, move: ToolCall, standing: Standing): CallRecord | undefined {
  const round = activeRound(course);
  const { name, args } = move;
  if (!isReady(course, round) || callsInFlight(course).length > 0) return refuse(course, move, { cause: "notNow" });
  if (!isControl(name)) return proposeCall(course, round, { tool: name, args }, standing);
  const parsed = CONTROLS[name].safeParse(args);
  if (!parsed.success) return refuse(course, move, { cause: "arguments", detail: z.prettifyError(parsed.error) });
  if (parsed.data.unsure) record(course, round, { kind: "unsure", text: parsed.data.unsure });
  const refused = (TRANSITIONS[name] as Transition<Control>)(course, round, parsed.data);
  return refused && refuse(course, move, refused);
}

/** Nothing follows a run's ending, so a move made after it is not recorded. */
export function refuse(course: Course, { name, args }: ToolCall, refused: Refused): undefined {
  if (!course.state.ending) record(course, activeRound(course), { kind: "refused", name, args, ...refused });
}

function finishStep(course: Course, round: Round, args: ControlArgs<typeof FINISH>): Refused | undefined {
  if (round.repeating) return { cause: "notNow" };
  if (args.step !== round.step) return { cause: "wrongStep" };
  const { raised, earned } = round.visit;
  if (raised) {
    const { reaches = [] } = exceptionAt(course, raised.ref);
    if (!reaches.some((tool) => raised.spent.includes(tool))) return { cause: "nothingSucceeded" };
    conclude(course, round, raised.ref, raised.note);
    return undefined;
  }
  if (!earned) return { cause: "nothingSucceeded" };
  const facts = factsSchema(stepAt(course, round)).safeParse(args.facts ?? {});
  if (!facts.success) return { cause: "facts", detail: z.prettifyError(facts.error) };
  Object.assign(round.facts, facts.data);
  round.done.push(round.step);
  record(course, round, { kind: "stepFinished", facts: facts.data, note: args.note });
  goTo(course, round, placeOf(course, round.step) + 1);
  return undefined;
}

function raiseException(course: Course, round: Round, args: ControlArgs<typeof RAISE>): Refused | undefined {
  if (round.repeating) return { cause: "notNow" };
  if (round.visit.raised || round.visit.continued.includes(args.exception)) return { cause: "alreadyRaised" };
  const ref = exceptionsOpen(course, round).find((it) => exceptionId(it) === args.exception);
  if (!ref) return { cause: "noSuchException" };
  raise(course, round, ref, args.note);
  return undefined;
}

function nextRound(course: Course, round: Round, { item }: ControlArgs<typeof NEXT_ROUND>): Refused | undefined {
  if (!round.repeating) return { cause: "notNow" };
  const { rounds } = course.state;
  // In a batch, a second round for an item would undo its rejection or its hand-over.
  if (item && !isConversation(course) && rounds.some((it) => it.item === item)) return { cause: "sameItem" };
  if (item && rounds.length <= (course.spec.repeat?.atMost ?? 0)) {
    beginRound(course, item);
    return undefined;
  }
  record(course, round, item ? { kind: "handedOver", cause: "atMost", note: item } : { kind: "noMoreRounds" });
  closeRepeat(course);
  return undefined;
}

function handOver(course: Course, round: Round, { note }: ControlArgs<typeof HAND_OVER>): undefined {
  const raised = round.visit.raised && exceptionAt(course, round.visit.raised.ref);
  const to = raised?.then === "handover" ? raised.to : undefined;
  endRound(course, round, { kind: "handedOver", cause: "chosen", to, note });
}

function say(course: Course, round: Round, args: ControlArgs<typeof SAY>): Refused | undefined {
  if (!isConversation(course)) return { cause: "notNow" };
  if (course.state.requesterGone) return { cause: "requesterGone" };
  record(course, round, { kind: "said", text: args.message });
  if (args.expectReply !== false) waitFor(course, round, { kind: "message" });
  return undefined;
}
