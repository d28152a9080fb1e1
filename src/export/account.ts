import { groupedBy } from "../data/lists.ts";
import type { Passage } from "../dialog/prompt.ts";
import { triggerSentence } from "../readback/opening.ts";
import { ruleInWords } from "../readback/rule.ts";
import { closingInWords, exceptionSentence, isRepeated, repeatSentence, stepSentences } from "../readback/steps.ts";
import { voiceOf } from "../readback/voice.ts";
import type { Spec } from "../spec/spec.ts";
import { speaker } from "../wording/wording.ts";
import { type Access, RULE_KINDS } from "./access.ts";

const STANDINGS = ["enforced", "instruction", "lost"] as const;

/** Why a part of the job stands as it does on a platform, and what that makes it. */
const REASONS = {
  served: "enforced",
  absent: "enforced",
  once: "enforced",
  started: "enforced",
  staged: "enforced",
  judgement: "instruction",
  told: "instruction",
  noticed: "instruction",
  kept: "instruction",
  forwardOnly: "instruction",
  toldStages: "instruction",
  matched: "instruction",
  withheld: "lost",
  shunned: "lost",
  setUpThere: "lost",
} as const satisfies Record<string, (typeof STANDINGS)[number]>;

export type Reason = keyof typeof REASONS;

/** What becomes of the parts that are not rules. */
export type Carried = Record<"trigger" | "order" | "exceptions" | "closing", Reason>;

export interface Entry {
  part: keyof Carried | "person" | "repeat" | (typeof RULE_KINDS)[number];
  /** As the read-back says it. */
  text: string;
  standing: (typeof STANDINGS)[number];
  reason: Reason;
}

/** Every rule, exception and limit of the job, with what becomes of it. */
export function accountOf(spec: Spec, access: Access, carried: Carried): Entry[] {
  const voice = voiceOf(spec);
  const say = speaker(spec.language, "exporting");
  const entry = (part: Entry["part"], text: string, reason: Reason): Entry => ({
    part,
    text,
    standing: REASONS[reason],
    reason,
  });
  const { steps, repeat, closing } = spec;
  const counted = carried.order === "served" ? "served" : "told";
  const exceptions = [
    ...steps.flatMap((step, index) =>
      (step.exceptions ?? []).map((it) => exceptionSentence(voice, it, isRepeated(spec, index))),
    ),
    ...spec.exceptions.map((it) => exceptionSentence(voice, it)),
  ];
  const byPeople = steps.filter((step) => step.by !== undefined);
  return [
    entry("trigger", triggerSentence(voice).text, carried.trigger),
    ...(steps.length > 1 ? [entry("order", say("account.order", { count: steps.length }), carried.order)] : []),
    ...byPeople.map((step) => entry("person", stepSentences(voice, step, "")[0].text, counted)),
    ...(repeat ? [entry("repeat", repeatSentence(voice, repeat).text, counted)] : []),
    ...exceptions.map(({ text }) => entry("exceptions", text, carried.exceptions)),
    ...(closing ? [entry("closing", closingInWords(voice, closing.text), carried.closing)] : []),
    ...RULE_KINDS.flatMap((kind) =>
      spec[kind].map((rule) => entry(kind, ruleInWords(voice, kind, rule), access.reasonFor(kind, rule))),
    ),
  ];
}

/** A heading to each standing; under it, each reason followed by the parts that it is true of. */
export function accountPassages(spec: Spec, account: Entry[], platform: string): Passage[] {
  const say = speaker(spec.language, "exporting");
  return STANDINGS.flatMap((standing): Passage[] => {
    const heading = say(`standing.${standing}`, { platform });
    const entries = account.filter((it) => it.standing === standing);
    if (entries.length === 0) return [{ heading, sentences: [{ text: say("account.nothing") }] }];
    return groupedBy(entries, ({ reason }) => reason).map((alike, index) => ({
      heading: index === 0 ? heading : undefined,
      sentences: [say(`reason.${alike[0].reason}`, { platform }), ...alike.map((it) => it.text)].map((text) => ({
        text,
      })),
    }));
  });
}
