import type { RunEvent, Wait } from "../runner/events.ts";
import type { Spec } from "../spec/spec.ts";
import { excerpt } from "../text/shorten.ts";
import {
  approversInWords,
  callInWords,
  endingInWords,
  READ,
  stepInWords,
  type Teller,
  tellerOf,
  WRITTEN,
  whyInWords,
} from "./teller.ts";
import { valueInWords } from "./values.ts";

export type Tone = "plain" | "asked" | "blocked" | "unsure" | "trouble";

export interface StoryLine {
  text: string;
  tone: Tone;
  /** Its place among the events. */
  event: number;
}

/** What happened at one step of one round. The start of a round and the run's ending have no `step`. */
export interface Chapter {
  heading: string;
  step?: string;
  round: number;
  lines: StoryLine[];
}

/** What a story has told so far, so that it tells nothing twice. */
interface Heard {
  /** Those that were held. */
  calls: Set<number>;
  note?: string;
}

type Told = [text: string, tone?: Tone] | undefined;

/** A run, step by step, in the agent's voice. Give `rehearsal` for one that was not real. */
export function storyOf(spec: Spec, events: RunEvent[], rehearsal?: { assumed: number[] }): Chapter[] {
  const teller = tellerOf(spec);
  const items = new Map<number, string>();
  const chapters: Chapter[] = [];
  const heard: Heard = { calls: new Set() };
  let streak = { text: "", count: 0 };
  const open = (heading: string, round: number, step?: string): Chapter => {
    const last = chapters.at(-1);
    if (last?.round === round && last.step === step && last.heading === heading) return last;
    if (step !== undefined && round > 0 && last?.round !== round) open(items.get(round) ?? "", round);
    return chapters[chapters.push({ heading, step, round, lines: [] }) - 1] as Chapter;
  };
  for (const [place, event] of events.entries()) {
    if (event.kind === "roundBegan") items.set(event.round, teller.say("round", { item: excerpt(event.item, READ) }));
    const isDoneInPart = event.kind === "runEnded" && event.ending.kind === "done" && events.some(leavesWork);
    const told: Told = isDoneInPart ? [teller.say("ending.inPart")] : tell(teller, event, heard, rehearsal?.assumed);
    const [text, tone = "plain"] = told ?? [];
    if (!text && event.kind !== "stepBegan") continue;
    const chapter =
      event.kind === "runEnded"
        ? open(teller.say("end"), 0)
        : open(stepInWords(teller, event.step), event.round, event.step);
    if (!text) continue;
    const last = chapter.lines.at(-1);
    streak = { text, count: last && streak.text === text ? streak.count + 1 : 1 };
    if (last && streak.count > 1) last.text = teller.say("times", streak);
    else chapter.lines.push({ text, tone, event: place });
  }
  return chapters;
}

function leavesWork(event: RunEvent): boolean {
  return (
    event.kind === "handedOver" || (event.kind === "roundEnded" && !["done", "finished"].includes(event.ending.kind))
  );
}

function tell(teller: Teller, event: RunEvent, heard: Heard, assumed?: number[]): Told {
  const { voice, say } = teller;
  const rehearsed = String(assumed !== undefined);
  const noted = (text: string, note?: string): string => {
    if (!note || note === heard.note) return text;
    heard.note = note;
    return `${text} ${say("note", { text: excerpt(note, WRITTEN) })}`;
  };
  switch (event.kind) {
    case "roundBegan":
      heard.note = undefined;
      return undefined;
    case "stepFinished": {
      const found =
        Object.keys(event.facts).length > 0 && say("found", { facts: valueInWords(say, event.facts, READ) });
      return [noted(found || "", event.note).trim()];
    }
    case "stepSkipped":
      return [say("skipped", { cause: event.cause }), event.cause === "unknownFact" ? "unsure" : "plain"];
    case "call": {
      const call = callInWords(teller, event.tool, event.args);
      if (event.verdict === "block") {
        const why = event.bar ? say(`bar.${event.bar}`) : whyInWords(teller, event.tool, event);
        return [say("blocked", { call, why }), "blocked"];
      }
      if (event.verdict === "approve") return undefined;
      if (heard.calls.has(event.call)) return [say("wentAhead")];
      return [say(event.refresh ? "lookedAgain" : "used", { call })];
    }
    case "result":
      if (event.outcome === "noData") return undefined;
      if (event.outcome !== "succeeded") return [say(event.outcome, { text: excerpt(event.detail, READ) }), "trouble"];
      return [
        assumed?.includes(event.call) ? say("assumed") : say("gave", { text: valueInWords(say, event.value, READ) }),
      ];
    case "refused":
      return [say("refused", { cause: event.cause }), isRetried(event.cause) ? "plain" : "blocked"];
    case "raised":
      return [noted(say("raised", { when: voice.clause(event.when) }), event.note)];
    case "waiting":
      if (event.wait.kind === "hold") heard.calls.add(event.wait.call);
      return waitInWords(teller, event.wait, rehearsed);
    case "decided": {
      const key = event.approved ? "approved" : "rejected";
      return [noted(say(key, { rehearsed, who: voice.person(event.by) }), event.reason)];
    }
    case "answered":
      return [event.text === null ? say("left") : say("answered", { text: excerpt(event.text, WRITTEN) })];
    case "said":
    case "wrote":
    case "unsure":
      return [say(event.kind, { text: excerpt(event.text, WRITTEN) }), event.kind === "unsure" ? "unsure" : "plain"];
    case "handedOver":
      return [noted(endingInWords(teller, event), event.note), "asked"];
    case "roundEnded":
    case "runEnded": {
      const { kind } = event.ending;
      if (kind === "handedOver" || (kind === "done" && event.kind === "roundEnded")) return undefined;
      return [endingInWords(teller, event.ending), kind === "failed" || kind === "noData" ? "trouble" : "plain"];
    }
    default:
      return undefined;
  }
}

/** A move that only came too soon in a turn, which the agent is told to make again. */
export function isRetried(cause: string): boolean {
  return cause === "unread" || cause === "overtaken";
}

function waitInWords(teller: Teller, wait: Wait, rehearsed: string): Told {
  const { voice, say } = teller;
  if (wait.kind === "message") return undefined;
  if (wait.kind !== "hold") {
    const text = excerpt(wait.kind === "task" ? wait.text : wait.question, WRITTEN);
    return [say(wait.kind, { rehearsed, who: voice.person(wait.to), text }), "asked"];
  }
  const [who, call] = [approversInWords(teller, wait.approvers), callInWords(teller, wait.tool, wait.args)];
  const why = whyInWords(teller, wait.tool, { verdict: "approve", causes: wait.causes });
  return [say("held", { rehearsed, who, call, why }), "asked"];
}
