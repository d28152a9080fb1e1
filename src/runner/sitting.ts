import type { Message, TurnRequest } from "../model/turn.ts";
import { digest } from "../text/digest.ts";
import { CONTROLS, offeredTools } from "./control-tools.ts";
import { activeRound, type Course } from "./course.ts";
import { instructionsFor } from "./instructions.ts";
import { caseSoFar, isKnownNow, isSetback, narrate } from "./narration.ts";
import type { Talk } from "./state.ts";

const MAX_REPLY_TOKENS = 4000;
/** Past this the exchange starts afresh, from a telling in which older results are cut. */
const MAX_SITTING_LENGTH = 200_000;

/**
 * The next request, and the key of the sitting that it belongs to. A model's thinking can be replayed only under the
 * tools and history that it was written for, so each step or round is a new exchange that opens with the case so far.
 * That also keeps one round's data out of the next, and a long batch's requests from growing.
 */
export function nextRequest(course: Course, talk: Talk, model: string): { key: string; request: TurnRequest } {
  const { spec } = course;
  const { number, step } = activeRound(course);
  const [system, tools] = [instructionsFor(spec), offeredTools(course)];
  const key = digest([model, system, tools, number, step]);
  const continued = talk.sitting?.key === key ? [...talk.sitting.messages, repliesTo(course, talk)] : undefined;
  const fits = continued && JSON.stringify(continued).length <= MAX_SITTING_LENGTH;
  const messages: Message[] = fits ? continued : [{ role: "user", text: caseSoFar(course) }];
  const names = [...Object.keys(CONTROLS), ...spec.tools.map((tool) => tool.name)];
  return { key, request: { pass: "run", system, tools, names, messages, maxTokens: MAX_REPLY_TOKENS } };
}

/** The last move's reply also tells of whatever happened while the run was parked. */
function repliesTo(course: Course, { turn }: Talk): Message {
  const results = turn?.startedAt.map((from, index) => {
    const events = course.state.events.slice(from, turn.startedAt[index + 1]).filter(isKnownNow(course));
    return { text: narrate(course, events) || "Done.", isError: events.some(isSetback) };
  });
  return { role: "user", results };
}
