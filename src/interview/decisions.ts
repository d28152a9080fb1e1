import { unique } from "../data/lists.ts";
import type { RuleKind } from "../readback/rule.ts";
import type { Question } from "../spec/answers.ts";
import { unplacedClauses } from "../spec/coverage.ts";
import { allExceptions, allQuotes, stepIndex } from "../spec/elements.ts";
import type { Exception, Job, Rule, Step } from "../spec/spec.ts";
import { fold } from "../text/fold.ts";
import { type Anchored, anchor, anchoredExceptions } from "./anchors.ts";
import type { Draft, Interview } from "./interview.ts";
import { type Quoting, quotesOf, sharesWords, standsIn, withStandingQuotes } from "./quotes.ts";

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
  const position = stepIndex(draft.job.steps, after) + 1;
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

/** Takes a part of the job from the form, with the answer that the form wrote for it. */
export function withFormPart(interview: Interview, question: Question, written: string, job: Job): Interview {
  const isRestated = (quote: string): boolean =>
    fold(written.replace(/\.$/, "")) === fold(quote) || allQuotes(job).some((it) => fold(it).includes(fold(quote)));
  const left = leftBehind(interview, question, job).filter((quote) => !isRestated(quote));
  const answer = [written, ...left.filter((quote) => !written.includes(quote))].join("\n");
  const draft = { ...interview.draft, setAside: unique([...interview.draft.setAside, ...left]) };
  const answers = { ...interview.answers, [question]: answer };
  const unread = draft.unread
    .map((entry) => ({ ...entry, parts: entry.parts.filter((part) => part !== question) }))
    .filter(({ parts }) => parts.length > 0);
  const mended = draft.unread.length > 0 && unread.length === 0;
  const read = mended ? answers : { ...draft.read, [question]: answer };
  const unanchored = draft.unanchored.filter(
    (it) =>
      it.said?.every((quote) => standsIn(quote, answers)) && !allExceptions(job).some((own) => sharesWords(own, it)),
  );
  const byForm = unique([...draft.byForm, question]);
  const standing = withStandingQuotes(job, interview.answers, answers);
  const decided = decide(
    { ...draft, read, unread, unanchored, byForm },
    question,
    elementsOf(standing, question),
    standing,
  );
  return { ...interview, answers, draft: decided };
}

/** Words of the earlier answer that were never made into anything, and that the author has not agreed to let go. */
function leftBehind({ answers, draft }: Interview, question: Question, job: Job): string[] {
  const earlier = answers[question] ?? "";
  const accounted = [...allQuotes(draft.job), ...quotesOf(draft.unanchored), ...draft.setAside];
  const unread = draft.byForm.includes(question) ? [] : unplacedClauses(job, { [question]: earlier }, accounted);
  const listed = draft.setAside.filter((quote) => earlier.includes(quote) && !draft.accepted.includes(asideKey(quote)));
  return [...unread.map(({ quote }) => quote), ...listed];
}

export function elementsOf(job: Job, part: Question): Quoting[] {
  if (part === "exceptions") return allExceptions(job);
  if (part === "steps") return job.steps.map((step) => ({ ...step, exceptions: undefined }));
  return [job[part] ?? []].flat();
}
