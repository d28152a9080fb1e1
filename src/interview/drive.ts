import { type ActorRefFrom, createActor, waitFor } from "xstate";
import { Problem } from "../problem.ts";
import { type Choice, type InterviewInput, placeOf } from "./context.ts";
import { interviewMachine } from "./machine.ts";

export type InterviewActor = ActorRefFrom<typeof interviewMachine>;

export function createInterview(input: InterviewInput): InterviewActor {
  return createActor(interviewMachine, { input });
}

/** Resolves once the machine is asking something, or has ended. */
export async function untilAsking(actor: InterviewActor): Promise<void> {
  const { context } = await waitFor(actor, ({ status, context }) => status !== "active" || !!context.prompt);
  if (context.error) throw context.error;
}

/** The choices that shaped the specification. A retry leaves no mark on it, and approving is a person's to do. */
export function lastingChoices(choices: Choice[]): Choice[] {
  const fleeting: unknown[] = ["trouble.retry", "setback.carryOn", "action.approve"];
  return choices.filter(
    ({ at, reply }) => !(["trouble", "setback", "readBack"].includes(at) && fleeting.includes(reply)),
  );
}

/** Does what an author once did, and fails if the interview does not ask what it asked then. */
export async function playChoices(actor: InterviewActor, choices: Choice[]): Promise<void> {
  for (const [index, { at, reply }] of choices.entries()) {
    await untilAsking(actor);
    // When a failing model is noticed depends on timing, so the machine is told and does not ask.
    if (at === "setback") {
      actor.send({ type: "switchToForm" });
      continue;
    }
    const before = actor.getSnapshot();
    const asked = before.status === "active" && placeOf(before.context) === at;
    if (asked) actor.send(reply === undefined ? { type: "back" } : { type: "reply", value: reply });
    if (actor.getSnapshot().context.choices.length === before.context.choices.length) {
      throw new Problem(
        `Choice ${index + 1} of the recording, made at "${at}", does not fit what the interview asks now.`,
        "Make a new recording with --record.",
      );
    }
  }
  await untilAsking(actor);
}
