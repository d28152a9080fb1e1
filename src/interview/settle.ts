import { unique } from "../data/lists.ts";
import { QUESTIONS, type Question } from "../spec/answers.ts";
import { allRules } from "../spec/elements.ts";
import { emptyJob, type Job, type Repeat, type Rule, type Step } from "../spec/spec.ts";
import { stableStepIds } from "../spec/step-ids.ts";
import { digest } from "../text/digest.ts";
import { oneLine } from "../text/printable.ts";
import type { Translation } from "../translate/translation.ts";
import { anchor, anchoredExceptions } from "./anchors.ts";
import { changedQuestions, type Draft, type Interview, type Unread } from "./interview.ts";
import { guardingNewTools, merger, mergeSetAside } from "./merge.ts";
import { standsIn } from "./quotes.ts";

export function ruleDigest({ guard, said }: Rule): string {
  return digest({ guard, said });
}

/**
 * Brings the changed answers into the draft. An element is replaced only if it came from one of them, so hand edits,
 * form parts and decisions outlive an edit elsewhere. Without a translation, only what code can know is taken.
 */
export function settle(interview: Interview, translation?: Translation): Draft {
  const { answers, draft } = interview;
  const changed = changedQuestions(interview);
  const fresh = translation ?? readWithoutModel(interview);
  const unread = unreadOf(interview, translation);
  const unmade = translation ? unread.flatMap(({ parts }) => parts) : QUESTIONS.filter((part) => answers[part] !== "");
  const merge = merger(interview, fresh, unmade);
  const [old, next] = [draft.job, fresh.job];
  const one = <T>(element?: T): T[] => (element ? [element] : []);

  const steps = ordered(merge("steps", old.steps, next.steps), changed.includes("steps") ? [next, old] : [old, next]);
  const repeats = [...merge("steps", one(old.repeat), one(next.repeat))].reverse();
  const { job: merged, unanchored } = anchor(
    {
      trigger: merge("trigger", one(old.trigger), one(next.trigger)).at(-1),
      reads: merge("reads", old.reads, next.reads),
      steps,
      repeat: repeats.find((repeat) => spans(repeat, steps)),
      exceptions: [],
      approvals: merge("approvals", old.approvals, next.approvals),
      closing: merge("closing", one(old.closing), one(next.closing)).at(-1),
      never: merge("never", old.never, next.never),
    },
    merge("exceptions", anchoredExceptions(old, draft.unanchored), anchoredExceptions(next, fresh.unanchored)),
  );

  const job = guardingNewTools(merged, interview, next);
  const made = new Set(allRules(next).map((rule) => rule.guard));
  const taken = allRules(job).filter(({ guard }) => guard && made.has(guard));
  return {
    ...draft,
    job,
    unanchored,
    unread,
    read: unread.length > 0 ? draft.read : answers,
    setAside: mergeSetAside(interview, fresh, job),
    modelRules: unique([...draft.modelRules, ...taken.map(ruleDigest)]),
    decided: draft.decided.filter(({ quote }) => standsIn(quote, answers)),
  };
}

/** In the first job's order; a step that it lacks follows the one before it in the second. */
function ordered(steps: Step[], [first, second]: [Job, Job]): Step[] {
  const byId = new Map(steps.map((step) => [step.id, step]));
  const ids = first.steps.map((step) => step.id).filter((id) => byId.has(id));
  let position = 0;
  for (const { id } of second.steps) {
    if (!byId.has(id)) continue;
    if (!ids.includes(id)) ids.splice(position, 0, id);
    position = ids.indexOf(id) + 1;
  }
  return ids.flatMap((id) => byId.get(id) ?? []);
}

function spans({ from, through }: Repeat, steps: Step[]): boolean {
  const ids = steps.map((step) => step.id);
  return ids.includes(from) && ids.indexOf(through) >= ids.indexOf(from);
}

export function unreadOf(interview: Interview, translation?: Translation): Unread[] {
  const { answers, draft } = interview;
  const needsModel = changedQuestions(interview).filter((question) => question !== "closing" && answers[question]);
  const entries: Unread[] = translation?.failures.map(({ parts, failure }) => ({
    parts,
    failure: { kind: failure.kind, detail: failure.message },
  })) ?? [{ parts: needsModel }];
  const lacks = (part: Question): boolean => answers[part] !== undefined && !draft.byForm.includes(part);
  return entries
    .map((entry) => ({ ...entry, parts: QUESTIONS.filter((part) => entry.parts.includes(part) && lacks(part)) }))
    .filter(({ parts }) => parts.length > 0);
}

/** How the job ends is free text, and steps written one to a line are steps. Their tools are still to choose. */
function readWithoutModel({ answers, draft }: Interview): Translation {
  const lines = (answers.steps ?? "").split("\n").map((line) => line.replace(/^\s*(?:\d+[.)]|[-*•])\s+/, "").trim());
  const listed = lines.filter((line) => line).map((line) => ({ text: oneLine(line), reaches: [], said: [line] }));
  const ids = stableStepIds(listed, []);
  const isNewList = listed.length > 1 && draft.job.steps.length === 0;
  const steps = isNewList ? listed.map((step, index) => ({ id: ids[index] as string, ...step })) : [];
  const closing = answers.closing ? { text: oneLine(answers.closing), said: [answers.closing] } : undefined;
  return { job: { ...emptyJob(), steps, closing }, setAside: [], unanchored: [], failures: [] };
}
