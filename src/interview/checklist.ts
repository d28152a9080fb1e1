import { allRules } from "../spec/elements.ts";
import type { Read, Rule, Step } from "../spec/spec.ts";
import { accept, asideKey } from "./decisions.ts";
import type { Desk } from "./desk.ts";
import { doubtedLimits } from "./follow-ups.ts";
import type { Draft } from "./interview.ts";
import { standsIn } from "./quotes.ts";
import type { Situation } from "./stage.ts";

export const LINE_KINDS = ["instruction", "unchecked", "step", "read", "aside"] as const;

/** `key` is what an acceptance is remembered by: the author's words, where there are any. */
export type Line = { key: string; said: string[] } & (
  | { kind: "instruction" | "unchecked"; element: Rule }
  | { kind: "step"; element: Step }
  | { kind: "read"; element: Read }
  | { kind: "aside"; element: { text: string } }
);

/** What the author should know before approving, and has not yet said yes to. */
export function checklist({ interview }: Situation): Line[] {
  const { job, setAside, accepted } = interview.draft;
  const line = <K extends Line["kind"], E extends Rule>(kind: K, element: E): Line & { kind: K } => {
    const said = element.said ?? [];
    return { kind, element, said, key: `${kind}: ${said.join(" … ") || element.text}` } as unknown as Line & {
      kind: K;
    };
  };
  const lines: Line[] = [
    ...allRules(job).flatMap((rule) => (rule.guard ? [] : [line("instruction", rule)])),
    ...doubtedLimits(interview, "unchecked").map(({ rule, key }) => ({ ...line("unchecked", rule), key })),
    ...job.steps.flatMap((step) => (step.reaches.length > 0 || step.by ? [] : [line("step", step)])),
    ...job.reads.flatMap((read) => (read.tool ? [] : [line("read", read)])),
    ...setAside
      .filter((quote) => standsIn(quote, interview.answers))
      .map((quote) => ({ ...line("aside", { text: quote, said: [quote] }), key: asideKey(quote) })),
  ];
  return lines.filter(({ key }) => !accepted.includes(key));
}

/** What the author has just chosen needs no second yes. */
export function acceptAdded({ situation }: Desk, draft: Draft): Draft {
  const before = checklist(situation).map(({ key }) => key);
  const after = checklist({ interview: { ...situation.interview, draft } }).map(({ key }) => key);
  return accept(
    draft,
    after.filter((key) => !before.includes(key)),
  );
}
