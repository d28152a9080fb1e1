import type { Passage } from "../dialog/prompt.ts";
import type { Spec } from "../spec/spec.ts";
import { type Costing, costPassages } from "./cost.ts";
import { readSentences, triggerSentence } from "./opening.ts";
import { powerPassages } from "./powers.ts";
import { enforcedPassages, instructionPassages } from "./rules.ts";
import { stepPassages } from "./steps.ts";
import { voiceOf } from "./voice.ts";

/** The job said back in the first person, from the specification alone, and then what it costs if that is given. */
export function readBack(spec: Spec, costing?: Costing): Passage[] {
  const voice = voiceOf(spec);
  const explained = new Set<string>();
  return [
    { heading: voice.say("start.heading"), sentences: [triggerSentence(voice), ...readSentences(voice)] },
    ...stepPassages(voice),
    ...enforcedPassages(voice, "approvals", explained),
    ...enforcedPassages(voice, "never", explained),
    ...instructionPassages(voice),
    ...powerPassages(voice),
    ...costPassages(spec, costing),
  ];
}
