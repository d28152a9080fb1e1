import type { RuleKind } from "../readback/rule.ts";
import type { Question } from "../spec/answers.ts";
import type { Exception, Job, Rule, Step } from "../spec/spec.ts";
import { type Anchored, anchor, anchoredExceptions } from "./anchors.ts";
import type { Draft } from "./interview.ts";
import { type Quoting, quotesOf, unique } from "./quotes.ts";

/** Changes the job, and notes that the author has settled these elements' words. */
export function decide(draft: Draft, part: Question, elements: Quoting[], change: Partial<Job>): Draft {
  const quotes = quotesOf(elements);
  return {
    ...draft,
    job: { ...draft.job, ...change },
    setAside: draft.setAside.filter((quote) => !quotes.includes(quote)),
    decided: [...draft.decided, ...quotes.map((quote) => ({ part, quote }))],
  };
}

export function accept(draft: Draft, keys: string[]): Draft {
  return { ...draft, accepted: unique([...draft.accepted, ...keys]) };
}

export function asideKey(quote: string): string {
  return `aside: ${quote}`;
}

/** Sets words aside with the author's yes, so that the checklist does not ask again. */
export function dismiss(draft: Draft, quotes: string[]): Draft {
  return accept({ ...draft, setAside: unique([...draft.setAside, ...quotes]) }, quotes.map(asideKey));
}

export function kindOf(job: Job, rule: Rule): RuleKind {
  return job.approvals.includes(rule) ? "approvals" : "never";
}

/** Puts `rules` where `old` were. With none, the old ones' words are set aside. */
export function replaceRules(draft: Draft, old: Rule[], kind: RuleKind, rules: Rule[]): Draft {
  const others = (list: Rule[]): Rule[] => list.filter((rule) => !old.includes(rule));
  const lists = { approvals: others(draft.job.approvals), never: others(draft.job.never) };
  const position = draft.job[kind].findIndex((rule) => old.includes(rule));
  lists[kind].splice(position < 0 ? lists[kind].length : position, 0, ...rules);
  const decided = decide(draft, kind, [...old, ...rules], lists);
  return rules.length > 0 ? decided : dismiss(decided, quotesOf(old));
}

export function changeStep(draft: Draft, step: Step, change: Partial<Step>): Draft {
  const steps = draft.job.steps.map((other) => (other.id === step.id ? { ...other, ...change } : other));
  return decide(draft, "steps", [step], { steps });
}

/** `after` is a step's id; with none, the new step comes first. */
export function insertStep(draft: Draft, step: Step, after?: string): Draft {
  const position = draft.job.steps.findIndex(({ id }) => id === after) + 1;
  return decide(draft, "steps", [step], { steps: draft.job.steps.toSpliced(position, 0, step) });
}

export function addException(draft: Draft, exception: Anchored): Draft {
  const { job, unanchored } = anchor(draft.job, [...anchoredExceptions(draft.job, draft.unanchored), exception]);
  return decide({ ...draft, unanchored }, "exceptions", [exception], job);
}

export function changeException(draft: Draft, exception: Exception, change: Partial<Exception>): Draft {
  const changed = (other: Exception): Exception => (other === exception ? { ...other, ...change } : other);
  return decide(draft, "exceptions", [exception], {
    steps: draft.job.steps.map((step) => ({ ...step, exceptions: step.exceptions?.map(changed) })),
    exceptions: draft.job.exceptions.map(changed),
  });
}
