import { isOutright } from "../spec/guard.ts";
import type { Rule, Spec } from "../spec/spec.ts";
import { actsInWords } from "./acts.ts";
import { banInWords, guardInWords } from "./conditions.ts";
import { type Voice, voiceOf } from "./voice.ts";

export type RuleKind = "approvals" | "never";

/** An enforced rule is worded from its guard alone. Only an instruction, which has none, uses its `text`. */
export function ruleSentence(spec: Spec, kind: RuleKind, rule: Rule): string {
  return ruleInWords(voiceOf(spec), kind, rule);
}

/** `followsOn` when the sentence before was about the same tools, which need not be named again. */
export function ruleInWords(voice: Voice, kind: RuleKind, rule: Rule, followsOn = false): string {
  const { say } = voice;
  const { guard } = rule;
  const approver = voice.person(rule.approver);
  if (!guard) {
    if (kind === "approvals") return say("approvals.instruction", { approver, text: voice.phrase(rule.text) });
    const strayNever = new RegExp(`^(?:${say("strayBeforeNever")}) `, "i");
    return say("never.instruction", { text: voice.action(voice.action(rule.text).replace(strayNever, "")) });
  }
  const acts = actsInWords(voice, guard.tools, "or");
  if (isOutright(guard)) {
    const [only = "", ...others] = guard.tools;
    return say(`${kind}.always`, { approver, acts, effect: (others.length === 0 && voice.tool(only)?.effect) || "" });
  }
  const when = kind === "never" ? banInWords(voice, guard) : guardInWords(voice, guard);
  return say(followsOn ? `${kind}.also` : `${kind}.when`, { approver, acts, when });
}
