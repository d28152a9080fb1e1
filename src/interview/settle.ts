import { QUESTIONS, type Question } from "../spec/answers.ts";
import { allQuotes, allRules } from "../spec/elements.ts";
import { emptyJob, type Job, type Repeat, type Rule, type Step } from "../spec/spec.ts";
import { stableStepIds } from "../spec/step-ids.ts";
import { digest } from "../text/digest.ts";
import { oneLine } from "../text/printable.ts";
import type { Translation } from "../translate/translation.ts";
import { anchor, anchoredExceptions } from "./anchors.ts";
import { changedQuestions, type Draft, type Interview, type Unread } from "./interview.ts";
import { overlaps, type Quoting, quotesOf, standsIn, unique } from "./quotes.ts";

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
  const { job, unanchored } = anchor(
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

  const placed = new Set(allQuotes(job));
  const setAside = unique([...draft.setAside, ...fresh.setAside]);
  const taken = allRules(job).filter((rule) => allRules(next).includes(rule));
  return {
    ...draft,
    job,
    unanchored,
    unread,
    read: unread.length > 0 ? draft.read : answers,
    setAside: setAside.filter((quote) => standsIn(quote, answers) && !placed.has(quote)),
    modelRules: unique([...draft.modelRules, ...taken.map(ruleDigest)]),
    decided: draft.decided.filter(({ quote }) => standsIn(quote, answers)),
  };
}

type Merge = <T extends Quoting & { id?: string }>(part: Question, old: T[], next: T[]) => T[];

function merger(interview: Interview, fresh: Translation, unmade: Question[]): Merge {
  const { answers, draft } = interview;
  const changed = changedQuestions(interview);
  const isRule = (part: Question): boolean => part === "approvals" || part === "never";

  return (part, old, next) => {
    if (next.length === 0 && unmade.includes(part)) return old;
    const decided = draft.decided.filter((it) => it.part === part || (isRule(it.part) && isRule(part)));
    const isDecided = ({ said = [] }: Quoting): boolean =>
      said.some((quote) => decided.some((it) => overlaps(it.quote, quote)));
    const stands = ({ said = [] }: Quoting, within = answers): boolean =>
      said.every((quote) => standsIn(quote, within));
    const cites = ({ said = [] }: Quoting, questions?: Question[]): boolean =>
      said.some((quote) => standsIn(quote, answers, questions) || standsIn(quote, draft.read, questions));
    const citesChange = (it: Quoting): boolean => (cites(it) ? cites(it, changed) : changed.includes(part));
    const withdrawn = ({ said }: Quoting): boolean =>
      !!said?.length && said.every((quote) => fresh.setAside.includes(quote));

    const stale = old.filter((it) => (isDecided(it) ? !stands(it) : citesChange(it) || withdrawn(it)));
    const staleQuotes = quotesOf(stale);
    const taken = next.filter((it) => {
      // Words that the author has settled are read again only if there is more to them now.
      if (!stands(it) || (isDecided(it) && stands(it, draft.read))) return false;
      return citesChange(it) || it.said?.some((quote) => staleQuotes.includes(quote));
    });
    const replaced = (element: (typeof old)[number]): boolean =>
      taken.some((it) =>
        element.id === undefined
          ? it.said?.some((quote) =>
              element.said?.some((own) => (isDecided(element) ? overlaps(own, quote) : own === quote)),
            )
          : it.id === element.id,
      );
    return [...old.filter((it) => !stale.includes(it) && !replaced(it)), ...taken];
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
