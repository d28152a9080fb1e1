import type { RunEvent } from "../../runner/events.ts";
import { stepIndex, stepsOf } from "../../spec/elements.ts";
import type { Spec } from "../../spec/spec.ts";
import { speaker } from "../../wording/wording.ts";
import type { Rehearsal } from "../rehearsal.ts";
import { isRetried, type Tone } from "../story.ts";
import { approversInWords, endingInWords, type Teller, tellerOf, whyInWords } from "../teller.ts";

/** Where a case left the plain path, in words that hold nothing of the case itself, so that like cases read alike. */
export interface Turn {
  text: string;
  tone: Tone;
}

export function turnsOf(spec: Spec, { events, gaps }: Rehearsal): Turn[] {
  const teller = tellerOf(spec);
  const say = speaker(spec.language, "rehearsal");
  const turns = new Map<string, Turn>();
  const add = (step: string, turn?: [string, Tone]): void => {
    if (!turn) return;
    const text = say("turn.at", { number: stepIndex(stepsOf(spec), step) + 1, text: turn[0] });
    turns.set(text, { text, tone: turn[1] });
  };
  for (const event of events) add(event.step, turnAt(teller, event));
  for (const gap of gaps) if (gap.kind !== "tool") add(gap.step, [say(`turn.${gap.kind}`), "trouble"]);
  return [...turns.values()];
}

function turnAt(teller: Teller, event: RunEvent): [string, Tone] | undefined {
  const { voice, say: tell } = teller;
  const say = speaker(voice.spec.language, "rehearsal");
  const named = (tool: string): string => (voice.tool(tool) ? voice.tools([tool], "or") : say("turn.noSuchTool"));
  switch (event.kind) {
    case "call": {
      if (event.verdict !== "block") return undefined;
      const why = event.bar ? tell(`bar.${event.bar}`) : whyInWords(teller, event.tool, event);
      return [tell("blocked", { call: named(event.tool), why }), "blocked"];
    }
    case "refused":
      return isRetried(event.cause) ? undefined : [tell("refused", { cause: event.cause }), "blocked"];
    case "result":
      return event.outcome === "failed" ? [say("turn.failed", { tool: named(event.tool) }), "plain"] : undefined;
    case "raised":
      return [tell("raised", { when: voice.clause(event.when) }), "plain"];
    case "unsure":
      return [say("turn.unsure"), "unsure"];
    case "stepSkipped":
      return [tell("skipped", { cause: event.cause }), event.cause === "unknownFact" ? "unsure" : "plain"];
    case "waiting": {
      const { wait } = event;
      if (wait.kind === "message") return undefined;
      if (wait.kind !== "hold") return [say("turn.asked", { who: voice.person(wait.to) }), "asked"];
      const values = {
        rehearsed: "true",
        who: approversInWords(teller, wait.approvers),
        call: named(wait.tool),
        why: "",
      };
      return [tell("held", values).trim(), "asked"];
    }
    case "handedOver":
      return [endingInWords(teller, event), event.cause === "exception" ? "asked" : "trouble"];
    case "roundEnded":
    case "runEnded": {
      const { kind } = event.ending;
      return kind === "failed" || kind === "noData" ? [endingInWords(teller, event.ending), "trouble"] : undefined;
    }
    default:
      return undefined;
  }
}
