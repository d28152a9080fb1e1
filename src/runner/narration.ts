import { blocks, type Cause } from "../gate/judge.ts";
import { reasonFor } from "../gate/reason.ts";
import { isLookup } from "../gate/truth.ts";
import { inCase } from "./cases.ts";
import { FINISH, HAND_OVER, RAISE } from "./control-tools.ts";
import { activeRound, type Course, roundAt } from "./course.ts";
import { asData, MAX_DATA_LENGTH } from "./data.ts";
import type { Bar, Refusal, RunEvent, Wait } from "./events.ts";
import { briefing } from "./instructions.ts";

const MAX_INPUT_LENGTH = 60_000;
/** For all the results in one telling. The newest are served first, and none is left out altogether. */
const MAX_RESULTS_LENGTH = 72_000;
const SHORTEST_RESULT = 200;
const GLIMPSE = 1000;

const REFUSALS: Record<Refusal, string> = {
  arguments: "Its arguments do not fit.",
  notNow: "It does not apply where the run is now.",
  wrongStep: "That is not the current step.",
  facts: "The step's facts are missing or of the wrong type.",
  nothingSucceeded: `None of the tools for this has succeeded yet. Use one, or call ${RAISE} or ${HAND_OVER}.`,
  noSuchException: "No exception with that id can be raised here.",
  alreadyRaised: `An exception has already been raised here. See it through with ${FINISH}, or hand over.`,
  sameItem: "That item has had its round. If this is another one, name it so that they differ.",
  requesterGone: "The requester has left.",
  unread: "You had not yet read a result that bears on it. If it still applies, make the call again.",
  overtaken: "Something earlier in that turn changed matters. If it still applies, make the call again.",
};

const BARS: Record<Bar, string> = {
  repeatsUnknown: "This very call was sent before and nobody knows whether it worked. A person has it now.",
  notRefreshed: "It was approved, but the lookups that it depends on could not be made again, so it was not made.",
};

/** All that an agent with no memory needs to make the next move: the case, its story so far, and where it stands. */
export function caseSoFar(course: Course): string {
  const { events } = course.state;
  return [
    whatCameIn(course),
    `# So far\n${narrate(course, events.filter(isKnownNow(course))) || "Nothing yet."}`,
    `# Now\n${briefing(course)}`,
  ].join("\n\n");
}

export function whatCameIn({ state: { input } }: Course): string {
  return `# What came in\n${input ? asData(input, MAX_INPUT_LENGTH) : "Nothing: it is simply time to do the job."}`;
}

/** What the agent may be told in the active round: of other rounds, only their course and the conversation. */
export function isKnownNow(course: Course): (event: RunEvent) => boolean {
  const { number, repeating } = activeRound(course);
  const isOurs = repeating ? (event: RunEvent): boolean => event.round === 0 : inCase(number);
  return (event) => isOurs(event) || concernsEveryRound(event);
}

/** Events in words for the agent, one to a line. */
export function narrate(course: Course, events: RunEvent[]): string {
  let room = MAX_RESULTS_LENGTH;
  const lines = events.toReversed().map((event) => {
    const line = lineFor(course, event, Math.max(SHORTEST_RESULT, Math.min(room, MAX_DATA_LENGTH)));
    room -= line?.length ?? 0;
    return line;
  });
  return lines.reverse().filter(Boolean).join("\n");
}

/** Whether a move went other than as the agent meant. */
export function isSetback(event: RunEvent): boolean {
  if (event.kind === "call") return event.verdict === "block";
  return event.kind === "refused" || (event.kind === "result" && event.outcome !== "succeeded");
}

function concernsEveryRound(event: RunEvent): boolean {
  if (event.kind === "waiting") return event.wait.kind === "hold" || event.wait.ofRequester;
  if (event.kind === "answered") return event.ofRequester;
  return event.kind === "roundBegan" || event.kind === "roundEnded" || event.kind === "said";
}

function lineFor(course: Course, event: RunEvent, room: number): string | undefined {
  switch (event.kind) {
    case "roundBegan":
      return `Round ${event.round} began, for ${asData(event.item, GLIMPSE)}`;
    case "noMoreRounds":
      return "You said that there are no more rounds.";
    case "stepFinished": {
      const { facts, note } = event;
      const hasFindings = note || Object.keys(facts).length > 0;
      return `Step "${event.step}" finished.${hasFindings ? ` ${asData({ facts, note }, room)}` : ""}`;
    }
    case "stepSkipped":
      return `Step "${event.step}" was skipped.`;
    case "call":
      return callLine(course, event, room);
    case "result":
      if (event.outcome === "succeeded") return `It succeeded: ${asData(event.value, room)}`;
      if (event.outcome === "noData") return "There is no data for that call.";
      return `${event.outcome === "failed" ? "It failed" : "Nobody knows whether it worked"}: ${asData(event.detail, room)}`;
    case "refused": {
      const detail = event.detail ? ` ${asData(event.detail, GLIMPSE)}` : "";
      return `${toolName(course, event.name)} was not done. ${REFUSALS[event.cause]}${detail}`;
    }
    case "raised":
      return `You raised "${event.when}" (${event.then}).${event.note ? ` ${asData(event.note, GLIMPSE)}` : ""}`;
    case "waiting":
      return waitLine(course, event.wait);
    case "decided":
      return `A person ${event.approved ? "approved" : "rejected"} that one call to ${event.tool}.`;
    case "answered": {
      const who = event.ofRequester ? "The requester" : "The person";
      return event.text === null ? `${who} has left without answering.` : `${who} said: ${asData(event.text, room)}`;
    }
    case "said":
      return `You said to the requester: ${asData(event.text, room)}`;
    case "wrote":
      return `You wrote plain text, which nobody reads and which does nothing: ${asData(event.text, GLIMPSE)} Call a tool.`;
    case "handedOver":
      return event.cause === "atMost" ? "That is more rounds than one run may do. A person has the rest." : undefined;
    case "roundEnded":
    case "runEnded":
      return `${event.kind === "runEnded" ? "The run" : `Round ${event.round}`} ended: ${event.ending.kind}.`;
    default:
      return undefined;
  }
}

function callLine(course: Course, event: Extract<RunEvent, { kind: "call" }>, room: number): string {
  const { tool, args, verdict, causes, bar, refresh, approved } = event;
  const opening = refresh ? "Looked up again:" : approved ? "Once approved:" : "You called";
  const call = `${opening} ${toolName(course, tool)} ${asData(args, room)}`;
  if (verdict !== "block") return call;
  if (bar) return `${call}\nBlocked. ${BARS[bar]}`;
  const hints = new Set(causes.filter(blocks).flatMap(hintsFor));
  const isKnown = course.gate.has(tool) && !causes.some((cause) => cause.kind === "arguments");
  return [`${call}\nBlocked.`, ...(isKnown ? [reasonFor(course.spec, tool, event)] : []), ...hints].join(" ");
}

/** What the author's wording leaves out and an agent needs: tool ids and schema errors. */
function hintsFor(cause: Cause): string[] {
  if (cause.kind === "arguments") return [`The arguments do not fit: ${asData(cause.fault.detail, GLIMPSE)}`];
  if (cause.kind === "notOpen") return ["Use only the tools offered for the current step."];
  if (cause.kind !== "rule") return [];
  return cause.doubts.flatMap((doubt) =>
    isLookup(doubt) && "tools" in doubt ? `Look it up first, with ${doubt.tools.join(" or ")}.` : [],
  );
}

function waitLine(course: Course, wait: Wait): string | undefined {
  if (wait.kind === "message") return undefined;
  if (wait.kind === "task") return `Step "${wait.step}" was handed to ${wait.to}.`;
  if (wait.kind === "question") return `You asked ${wait.to ?? "a person"}: ${asData(wait.question, GLIMPSE)}`;
  const isParked = wait.round > 0 && roundAt(course, wait.round).wait?.id === wait.id;
  const held = `The call to ${wait.tool} was held for ${wait.approvers.join(" and ") || "a person"} to decide.`;
  return isParked ? `${held} Round ${wait.round} waits, and will come back to you.` : held;
}

/** A name that the model made up is outside text too. */
function toolName({ gate }: Course, name: string): string {
  return gate.has(name) || /^[\w.-]{1,128}$/.test(name) ? name : asData(name, GLIMPSE);
}
