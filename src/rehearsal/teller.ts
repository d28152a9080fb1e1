import { isRecord } from "../data/json.ts";
import type { Judgement } from "../gate/judge.ts";
import { reasonFor } from "../gate/reason.ts";
import { listed, type Voice, voiceOf } from "../readback/voice.ts";
import type { Ending } from "../runner/events.ts";
import { stepIndex, stepsOf } from "../spec/elements.ts";
import type { Spec } from "../spec/spec.ts";
import { excerpt } from "../text/shorten.ts";
import { type Say, speaker } from "../wording/wording.ts";
import { valueInWords } from "./values.ts";

export interface Teller {
  voice: Voice;
  say: Say<"story">;
}

/** What an agent writes is for the author to judge, so it gets more room than what it reads. */
export const WRITTEN = 2000;

export const READ = 400;

const tellers = new WeakMap<Spec, Teller>();

export function tellerOf(spec: Spec): Teller {
  const teller = tellers.get(spec) ?? { voice: voiceOf(spec), say: speaker(spec.language, "story") };
  tellers.set(spec, teller);
  return teller;
}

/** With the number that it has in the read-back. */
export function stepInWords({ voice }: Teller, id: string): string {
  const steps = stepsOf(voice.spec);
  const place = stepIndex(steps, id);
  return `${place + 1}. ${voice.action(steps[place]?.text ?? id).replace(/^./u, (first) => first.toUpperCase())}`;
}

/** A tool, with the details that it was given. */
export function callInWords({ voice, say }: Teller, tool: string, args: unknown): string {
  const isBare = args === undefined || (isRecord(args) && Object.keys(args).length === 0);
  return excerpt(voice.tools([tool], "or"), READ) + (isBare ? "" : ` (${valueInWords(say, args, WRITTEN)})`);
}

/** The gate's reasons, without its verdict. */
export function whyInWords({ voice: { spec } }: Teller, tool: string, judgement: Judgement): string {
  const verdict = speaker(spec.language, "gate")(`verdict.${judgement.verdict}`);
  return reasonFor(spec, tool, judgement).slice(verdict.length).trim();
}

export function approversInWords({ voice }: Teller, approvers: string[]): string {
  return listed(voice.say, approvers.map(voice.person), "and") || voice.person(undefined);
}

export function endingInWords({ voice, say }: Teller, ending: Ending): string {
  if (ending.kind === "noData") return say("ending.noData", { tool: voice.tools([ending.tool], "or") });
  if (ending.kind === "failed") return say("ending.failed", { cause: ending.cause });
  if (ending.kind !== "handedOver") return say(`ending.${ending.kind}`);
  return say("ending.handedOver", { who: voice.person(ending.to), cause: ending.cause });
}
