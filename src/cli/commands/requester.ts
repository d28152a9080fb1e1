import { setTimeout as sleep } from "node:timers/promises";
import { askText, type Dialog, showPage } from "../../dialog/dialog.ts";
import { DialogSource } from "../../dialog/dialog-source.ts";
import { asPassages } from "../../live/item-dialog.ts";
import { itemInWords } from "../../live/item-words.ts";
import type { OwnedRun } from "../../live/owned-run.ts";
import type { Requester } from "../../live/world.ts";
import { EXIT, Problem } from "../../problem.ts";
import { hanging } from "../../readback/text.ts";
import { tellerOf } from "../../rehearsal/teller.ts";
import { isConversation } from "../../runner/course.ts";
import type { RunEvent } from "../../runner/events.ts";
import { hasReplies } from "../../store/inbox.ts";
import { speaker } from "../../wording/wording.ts";
import { accountName } from "../account.ts";
import { printMessage, printResult } from "../output.ts";
import { readingWidth } from "../reading.ts";

const POLL_MS = 300;

export type Attendant = Partial<Requester> & { stay?(): Promise<void> };

/** What the agent has said since the requester last wrote. */
export function latestSaid(events: RunEvent[]): string[] {
  const from = events.findLastIndex((event) => event.kind === "answered" && event.ofRequester && event.text !== null);
  return events.slice(from + 1).flatMap((event) => (event.kind === "said" ? event.text : []));
}

/** Whoever typed the command. In a conversation they stay while the run waits for someone else. */
export function requesterAtTerminal(run: OwnedRun, signal: AbortSignal): Attendant {
  const { course } = run;
  const say = speaker(course.spec.language, "running");
  for (const text of latestSaid(course.state.events)) tell(text);
  return {
    tell,
    async confirm(hold) {
      const { values, why } = itemInWords(course, { event: hold.id });
      const tool = tellerOf(course.spec).voice.tools([hold.tool], "or");
      const passages = asPassages([say("confirm.headline", { tool }), ...values, ...why]);
      const actions = (["yes", "no"] as const).map((value) => ({ value, label: say(`confirm.${value}`) }));
      const reply = await ask(run, () => showPage({ title: say("confirm.title"), passages, actions }));
      return reply === undefined ? undefined : { approved: reply === "yes", by: accountName() };
    },
    async answer(wait) {
      const title = wait.kind === "message" ? say("ask.reply") : itemInWords(course, { event: wait.id }).headline;
      const text = await ask(run, () => askText({ title, help: say("ask.reply.help"), lines: "prose" }));
      return text === undefined ? undefined : { text: text || null, by: accountName() };
    },
    async stay() {
      if (!isConversation(course) || hasReplies(run.row.id)) return;
      printMessage(hanging(say("staying"), readingWidth()));
      while (!hasReplies(run.row.id)) {
        await sleep(POLL_MS);
        signal.throwIfAborted();
      }
    },
  };
}

/** A requester who has one thing to say, from the command line. It is never taken for a confirmation. */
export function requesterSaying(text: string, then: Attendant): Attendant & { isUnheard(): boolean } {
  let isUnheard = true;
  return {
    ...then,
    isUnheard: () => isUnheard,
    async answer(wait) {
      if (!isUnheard) return then.answer?.(wait);
      isUnheard = false;
      return { text, by: accountName() };
    },
  };
}

export function tell(text: string): void {
  const paragraphs = text.split("\n").map((line) => hanging(line, readingWidth()));
  printResult({}, undefined, `\n${paragraphs.join("\n")}\n`);
}

/** Gives way, with undefined, to a reply in the inbox, so that an approved call does not wait on an idle requester. */
async function ask<Result>(run: OwnedRun, dialog: () => Dialog<Result>): Promise<Result | undefined> {
  if (hasReplies(run.row.id)) return undefined;
  const { language } = run.course.spec;
  const { showViews } = await import("../../ui/show.tsx");
  const source = new DialogSource(dialog, language);
  let [isTyping, givesWay] = [false, false];
  const ending = await showViews({
    view: () => (givesWay ? undefined : source.view()),
    send(event) {
      isTyping = event.type === "typing" && event.text !== "";
      source.send(event);
    },
    subscribe(onChange) {
      const unsubscribe = source.subscribe(onChange);
      const timer = setInterval(() => {
        givesWay ||= !isTyping && hasReplies(run.row.id);
        if (givesWay) onChange();
      }, POLL_MS);
      return () => {
        clearInterval(timer);
        unsubscribe();
      };
    },
  });
  if (ending === "interrupted") throw new Problem(speaker(language, "running")("stopped"), "", EXIT.interrupted);
  return source.state.done ? source.state.result : undefined;
}
