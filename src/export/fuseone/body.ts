import { ruleInWords } from "../../readback/rule.ts";
import { voiceOf } from "../../readback/voice.ts";
import type { Exception, Spec } from "../../spec/spec.ts";
import type { Language } from "../../wording/languages.ts";
import { speaker } from "../../wording/wording.ts";
import type { Access } from "../access.ts";
import { blocks } from "../briefing.ts";
import { literal } from "../exact.ts";
import { type Block, LABELS } from "./format.ts";
import { type Line, writeLine } from "./records.ts";

const GUIDANCE = ["conduct.order", "conduct.doubt", "conduct.approval", "conduct.results", "conduct.data"] as const;

/** The lines that every export has, which an import need not keep. */
export function fixedLines(language: Language): Record<"objective" | "howToAct" | "howToReply", string[]> {
  const say = speaker(language, "briefing");
  return {
    objective: [say("fuseone.key")],
    howToAct: GUIDANCE.map((key) => say(key)),
    howToReply: [say("stage.output")],
  };
}

/** No line can be taken for a label, since each that holds the author's words opens with a dash. */
export function bodyOf(spec: Spec, access: Access): string {
  const { language, trigger, repeat } = spec;
  const say = speaker(language, "briefing");
  const voice = voiceOf(spec);
  const listOf = (items?: unknown[]): string | undefined => (items?.length ? literal(items) : undefined);
  const exceptionLine = ({ when, text, reaches, then, to }: Exception, step?: string): Line => ({
    step,
    if: when,
    do: text,
    with: listOf(reaches),
    then: say(`then.${then}`),
    to,
  });
  const lines: Record<Block, Line[]> = {
    objective: [
      { job: spec.name, language, starts: say(`starts.${trigger.kind}`), when: trigger.text, zone: trigger.timezone },
      ...(access.withheld.length > 0 ? [{ leftOut: listOf(access.withheld) }] : []),
      ...spec.reads.map(({ text, tool }) => ({ needs: text, with: listOf(tool ? [tool] : []) })),
    ],
    howToAct: [
      ...spec.steps.map((step) => ({
        step: step.id,
        onlyIf: listOf(step.onlyIf),
        do: step.text,
        with: listOf(step.reaches),
        by: step.by,
        finds: listOf(step.finds),
        until: step.endsWhen,
      })),
      ...(repeat
        ? [{ each: repeat.each, from: repeat.from, through: repeat.through, atMost: `${repeat.atMost}` }]
        : []),
      ...(spec.closing ? [{ done: spec.closing.text }] : []),
    ],
    whenToStop: [
      ...spec.steps.flatMap(({ id, exceptions = [] }) => exceptions.map((it) => exceptionLine(it, id))),
      ...spec.exceptions.map((it) => exceptionLine(it)),
      ...spec.approvals.map((rule) => ({ askFirst: rule.text, to: rule.approver, ...guardParts("approvals", rule) })),
    ],
    never: spec.never.map((rule) => ({ never: rule.text, ...guardParts("never", rule) })),
    howToReply: [],
  };
  function guardParts(kind: "approvals" | "never", rule: Spec["approvals"][number]): Line {
    return rule.guard ? { meaning: ruleInWords(voice, kind, rule), test: literal(rule.guard) } : {};
  }

  const fixed: Partial<Record<Block, string[]>> = fixedLines(language);
  const written = (Object.keys(LABELS) as Block[]).map((block) => {
    const content = [...(fixed[block] ?? []), ...lines[block].map((line) => writeLine(line, language))];
    return content.length > 0 ? [LABELS[block][language === "pt" ? 1 : 0], ...content].join("\n") : "";
  });
  return blocks(...written);
}
