import { isRecord } from "../data/json.ts";
import { constantsInWords } from "../readback/figures.ts";
import { fieldInWords } from "../readback/tool-words.ts";
import {
  approversInWords,
  endingInWords,
  stepInWords,
  type Teller,
  tellerOf,
  whyInWords,
} from "../rehearsal/teller.ts";
import { type Course, roundAt } from "../runner/course.ts";
import type { RunEvent } from "../runner/events.ts";
import type { Item } from "../store/inbox.ts";
import { excerpt } from "../text/shorten.ts";
import { speaker } from "../wording/wording.ts";

const CONTEXT_LENGTH = 300;

export interface ItemWords {
  /** What is wanted, in a sentence. */
  headline: string;
  /** Every value of the call, whole. */
  values: string[];
  /** The rules that held it, or the agent's note. */
  why: string[];
  /** Where in the job, and on which case. */
  context: string[];
}

/** Code writes this from the call itself, so that nobody approves a model's account of it. */
export function itemInWords(course: Course, item: Pick<Item, "event">): ItemWords {
  const { spec, state } = course;
  const event = state.events[item.event] as RunEvent;
  const [teller, say] = [tellerOf(spec), speaker(spec.language, "running")];
  const round = roundAt(course, event.round).item;
  const context = [
    say("item.step", { step: stepInWords(teller, event.step) }),
    round && say("item.round", { text: excerpt(round, CONTEXT_LENGTH) }),
    state.input && say("item.input", { text: excerpt(state.input, CONTEXT_LENGTH) }),
  ];
  return { values: [], why: [], ...wanted(course, teller, event), context: context.flatMap((line) => line || []) };
}

function wanted({ spec, state }: Course, teller: Teller, event: RunEvent): Partial<ItemWords> & { headline: string } {
  const { voice } = teller;
  const say = speaker(spec.language, "running");
  if ("ending" in event) {
    const detail = "detail" in event.ending && event.ending.detail;
    return { headline: endingInWords(teller, event.ending), why: detail ? [detail] : [] };
  }
  if (event.kind === "handedOver") {
    const isDoubt = event.cause === "unknownOutcome";
    const lost = isDoubt && state.calls.findLast((it) => it.round === event.round && it.outcome === "unknown");
    const why = event.note ? [teller.say("note", { text: event.note })] : [];
    if (!lost) return { headline: endingInWords(teller, event), why };
    const headline = say("item.unknown", { tool: voice.tools([lost.tool], "or") });
    return { headline, values: valueLines(teller, lost.args), why: [say("item.unknown.why")] };
  }
  const { wait } = event as Extract<RunEvent, { kind: "waiting" }>;
  if (wait.kind === "message") throw new Error("A wait for a message is never in the inbox.");
  if (wait.kind !== "hold") {
    const text = wait.kind === "task" ? voice.action(wait.text) : wait.question;
    return { headline: say(`item.${wait.kind}`, { who: voice.person(wait.to), text }) };
  }
  const [who, tool] = [approversInWords(teller, wait.approvers), voice.tools([wait.tool], "or")];
  const why = wait.causes.map((cause) => whyInWords(teller, wait.tool, { verdict: "approve", causes: [cause] }));
  return { headline: say("item.hold", { who, tool }), values: valueLines(teller, wait.args), why };
}

/** A line for each plain value. Nothing is cut, and a character that cannot be seen is spelt out. */
function valueLines(teller: Teller, value: unknown, path: string[] = []): string[] {
  const { voice, say } = teller;
  const parts = typeof value === "object" && value !== null ? Object.entries(value) : [];
  const name = (key: string): string => (isRecord(value) ? fieldInWords(key) : String(Number(key) + 1));
  if (parts.length > 0) return parts.flatMap(([key, part]) => valueLines(teller, part, [...path, name(key)]));
  if (path.length === 0) return [];
  const plain = typeof value === "string" ? value.replace(/\r?\n/g, " ↵ ") : typeof value === "boolean" ? value : null;
  const words = typeof value === "number" ? value : plain === null ? say("nothing") : constantsInWords(voice, plain)[0];
  return [`${path.join(" › ")}: ${words}`];
}
