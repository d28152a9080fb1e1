import { allRules } from "../spec/elements.ts";
import { everOpenTools } from "../spec/open-tools.ts";
import type { Read, Rule, Step } from "../spec/spec.ts";
import { accept, asideKey } from "./decisions.ts";
import { type Desk, deskOf } from "./desk.ts";
import { specOf } from "./draft.ts";
import { doubtedLimits } from "./follow-ups.ts";
import type { Draft } from "./interview.ts";
import { standsIn } from "./quotes.ts";
import type { Situation } from "./stage.ts";

export const LINE_KINDS = ["instruction", "unchecked", "step", "read", "unreached", "aside"] as const;

/** `key` is what an acceptance is remembered by: the author's words, where there are any. */
export type Line = { key: string; said: string[] } & (
  | { kind: "instruction" | "unchecked"; element: Rule }
  | { kind: "step"; element: Step }
  | { kind: "read" | "unreached"; element: Read }
  | { kind: "aside"; element: { text: string } }
);

/** What the author should know before approving, and has not yet said yes to. */
export function checklist(situation: Situation): Line[] {
  const { interview, catalogue } = situation;
  const { accepted, byForm } = interview.draft;
  const lines = everyLine(situation).filter(({ key }) => !accepted.includes(key));
  // Whoever chose to fill in the form with no tools knows that nothing has one, and the read-back says so again.
  const isKnown = catalogue?.length === 0 && byForm.includes("steps");
  return isKnown && lines.every(({ kind }) => kind !== "aside") ? [] : lines;
}

export function everyLine(situation: Situation): Line[] {
  const { interview } = situation;
  const { job, setAside } = interview.draft;
  const open = everOpenTools(specOf(situation));
  const line = (kind: Line["kind"], element: Rule | Step | Read): Line => {
    const said = element.said ?? [];
    return { kind, element, said, key: `${kind}: ${said.join(" … ") || element.text}` } as Line;
  };
  return [
    ...allRules(job).flatMap((rule) => (rule.guard ? [] : [line("instruction", rule)])),
    ...doubtedLimits(interview, "unchecked").map(({ rule, key }) => ({ ...line("unchecked", rule), key })),
    ...job.steps.flatMap((step) => (step.reaches.length > 0 || step.by ? [] : [line("step", step)])),
    ...job.reads.flatMap((read) => (read.tool ? [] : [line("read", read)])),
    ...job.reads.flatMap((read) => (read.tool && !open.has(read.tool) ? [line("unreached", read)] : [])),
    ...setAside
      .filter((quote) => standsIn(quote, interview.answers))
      .map((quote) => ({ ...line("aside", { text: quote, said: [quote] }), key: asideKey(quote) })),
  ];
}

/** What the author has just chosen needs no second yes. That no step looks a thing up is not something they chose. */
export function acceptAdded({ situation }: Desk, draft: Draft): Draft {
  const before = checklist(situation).map(({ key }) => key);
  const after = checklist(deskOf(situation, draft).situation);
  const added = after.flatMap(({ kind, key }) => (kind === "unreached" || before.includes(key) ? [] : key));
  return accept(draft, added);
}
