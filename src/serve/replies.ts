import type { CallToolResult } from "@modelcontextprotocol/server";
import opening from "../../prompts/host.md?raw";
import { reasonFor } from "../gate/reason.ts";
import { FINISH } from "../runner/control-tools.ts";
import { activeRound, type Course, isReady, waitsOf } from "../runner/course.ts";
import type { Ending, RunEvent, Wait } from "../runner/events.ts";
import { briefing, instructionsFor } from "../runner/instructions.ts";
import { isKnownNow, isSetback, narrate, whatCameIn } from "../runner/narration.ts";
import { itemAt } from "../store/inbox.ts";
import { START, WAIT } from "./controls.ts";
import type { HostOffer } from "./offer.ts";
import type { ServedRun } from "./served-run.ts";

const ENDINGS: Record<Ending["kind"], string> = {
  done: "every step has been gone through",
  finished: "the job is done",
  stopped: "it stopped, and the job was not done",
  rejected: "a person said no, and that call was not made",
  handedOver: "a person has it now, in `sayback inbox`",
  failed: "it was given up, and the job was not done",
  noData: "a tool had no data",
};

export function textReply(text: string, isError = false): CallToolResult {
  return { content: [{ type: "text", text }], ...(isError && { isError }) };
}

/** All that a model with no memory needs: the job, the case and its story, and where it stands. */
export function wholeStory(served: ServedRun, offer: HostOffer, notices: string[]): CallToolResult {
  const { course, id } = served;
  const [untold, isOurs] = [new Set(served.untold()), isKnownNow(course)];
  const story = tell(
    course,
    course.state.events.filter((event) => untold.has(event) || isOurs(event)),
  );
  const parts = [
    ...notices,
    instructionsFor(course.spec, opening),
    `# This run\nIts id is ${id}.`,
    whatCameIn(course),
    story && `# So far\n${story}`,
    `# Now\n${standing(served)}`,
  ];
  served.markHeard();
  return textReply(offer.inHostNames(parts.filter(Boolean).join("\n\n")));
}

/** What has happened and what to do next, with the answers to approved calls as their servers gave them. */
export function report(served: ServedRun, offer: HostOffer, events: RunEvent[], isError?: boolean): CallToolResult {
  const content: CallToolResult["content"] = [];
  const write = (text: string): number => content.push({ type: "text", text: offer.inHostNames(text.trim()) });
  let told = 0;
  for (const [place, event] of events.entries()) {
    const answer = event.kind === "result" ? served.answers.get(event.call) : undefined;
    if (!answer?.content?.length) continue;
    const verdict = answer.isError ? "It failed." : "It succeeded.";
    write(`${tell(served.course, events.slice(told, place))}\n${verdict} The tool's answer follows.`);
    content.push(...answer.content);
    told = place + 1;
  }
  write(`${tell(served.course, events.slice(told))}\n\n${standing(served)}`);
  served.markHeard();
  return { content, ...((isError ?? events.some(isSetback)) && { isError: true }) };
}

/** Leaves out the run's ending and its open waits, of which `standing` says more. */
function tell(course: Course, events: RunEvent[]): string {
  const open = new Set(waitsOf(course).map(({ id }) => id));
  const isPast = (event: RunEvent): boolean =>
    event.kind === "waiting" ? !open.has(event.wait.id) : event.kind !== "runEnded";
  return narrate(course, events.filter(isPast));
}

function standing(served: ServedRun): string {
  const { course, id } = served;
  const { ending } = course.state;
  if (ending) return `The run ${id} has ended: ${ENDINGS[ending.kind]}. Tell the user. For new work, call ${START}.`;
  const round = activeRound(course);
  const waits = waitsOf(course).map((wait) => waitInWords(served, wait));
  const parked = `Nothing more can be done in the run ${id} until then. Tell the user, then call ${WAIT}.`;
  if (!isReady(course, round)) return [...waits, parked].join("\n");
  const isPlainStep = !round.repeating && !round.visit.raised;
  const next = isPlainStep ? [`When it is done, call ${FINISH} with step "${round.step}".`] : [];
  return [...waits, briefing(course), ...next].join("\n");
}

function waitInWords({ course, id }: ServedRun, wait: Wait): string {
  const where = `item ${itemAt(id, wait.id)?.id} in \`sayback inbox\``;
  const round = wait.round > 0 ? ` of round ${wait.round}` : "";
  if (wait.kind !== "hold") {
    return `${wait.kind === "task" ? `Step "${wait.step}"` : "A question"}${round} is with a person, as ${where}.`;
  }
  const who = wait.ofRequester
    ? "the user's own confirmation"
    : `a yes from ${wait.approvers.join(" and ") || "a person"}`;
  return [
    `The call to ${wait.tool}${round} is held, and has NOT been made.`,
    reasonFor(course.spec, wait.tool, { verdict: "approve", causes: wait.causes }),
    `It needs ${who}, as ${where}, and will then be made for you: do not repeat it.`,
  ].join(" ");
}
