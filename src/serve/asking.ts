import type { ElicitRequestFormParams, InputResponseView } from "@modelcontextprotocol/server";
import { offerReply } from "../live/decisions.ts";
import { itemInWords } from "../live/item-words.ts";
import { type Course, waitsOf } from "../runner/course.ts";
import type { Answer, Decision, Wait } from "../runner/events.ts";
import { itemAt } from "../store/inbox.ts";
import { printable } from "../text/printable.ts";
import { speaker } from "../wording/wording.ts";
import type { ServedRun } from "./served-run.ts";

export type Form = Pick<ElicitRequestFormParams, "message" | "requestedSchema">;

/** What the person at the host may answer there. Every other wait is for the inbox alone. */
export function requestersWait({ course, id }: ServedRun): Wait | undefined {
  return waitsOf(course).find((wait) => wait.ofRequester && itemAt(id, wait.id)?.state === "open");
}

/** A yes has to be given, so that a host which accepts forms unseen confirms nothing. */
export function formFor(course: Course, wait: Wait): Form {
  const say = speaker(course.spec.language, "stages");
  const { headline, values, why } = itemInWords(course, { event: wait.id });
  const properties: Form["requestedSchema"]["properties"] =
    wait.kind === "hold"
      ? { confirm: { type: "boolean", title: say("confirm") } }
      : { answer: { type: "string", title: say("answer") } };
  return {
    message: printable([headline, ...values.map((value) => `- ${value}`), ...why].join("\n")),
    requestedSchema: { type: "object", properties, required: Object.keys(properties) },
  };
}

/** A form that was dismissed, or came back unfilled, decides nothing. */
export function takeForm({ run, id }: ServedRun, wait: Wait, response: InputResponseView, by: string): void {
  const [item, reply] = [itemAt(id, wait.id), replyIn(wait, response, by)];
  if (item && reply) offerReply(run.pinned, item, wait, reply);
}

function replyIn({ kind }: Wait, response: InputResponseView, by: string): Decision | Answer | undefined {
  if (response.kind !== "elicit" || response.action === "cancel") return undefined;
  const { confirm, answer } =
    response.action === "decline" ? { confirm: false, answer: null } : { ...response.content };
  if (kind === "hold") return typeof confirm === "boolean" ? { approved: confirm, from: "requester", by } : undefined;
  return answer === null || (typeof answer === "string" && answer.trim() !== "") ? { text: answer, by } : undefined;
}
