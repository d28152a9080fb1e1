import { unique } from "../data/lists.ts";
import type { Question } from "../spec/answers.ts";
import { allQuotes, reachedTools } from "../spec/elements.ts";
import type { Job, Rule } from "../spec/spec.ts";
import type { Translation } from "../translate/translation.ts";
import { asideKey } from "./decisions.ts";
import { changedQuestions, type Interview } from "./interview.ts";
import { overlaps, type Quoting, quotesOf, sharesWords, standsIn } from "./quotes.ts";

type Element = Quoting & { id?: string };
type Merge = <T extends Element>(part: Question, old: T[], next: T[]) => T[];

/** Merges one list of the draft with the same list of a new reading. `unmade` parts stay as they are. */
export function merger(interview: Interview, fresh: Translation, unmade: Question[]): Merge {
  const { answers, draft } = interview;
  const changed = changedQuestions(interview);
  const stands = ({ said = [] }: Quoting, within = answers): boolean => said.every((quote) => standsIn(quote, within));
  const cites = ({ said = [] }: Quoting, questions?: Question[]): boolean =>
    said.some((quote) => standsIn(quote, answers, questions) || standsIn(quote, draft.read, questions));
  const withdrawn = ({ said }: Quoting): boolean =>
    !!said?.length && said.every((quote) => fresh.setAside.includes(quote));

  return (part, old, next) => {
    if (next.length === 0 && unmade.includes(part)) return old;
    const decided = draft.decided.filter((it) => it.part === part || (isRules(it.part) && isRules(part)));
    const isDecided = (it: Quoting): boolean => sharesWords(it, { said: decided.map(({ quote }) => quote) });
    // What cites no answer was written by hand. It goes only if it was standing in for the answer now given.
    const wasStandIn = changed.includes(part) && draft.read[part] === undefined;
    const isStale = (it: Quoting): boolean => {
      if (!cites(it)) return wasStandIn;
      return isDecided(it) ? !stands(it) : cites(it, changed) || withdrawn(it);
    };
    const stale = old.filter(isStale);
    const staleQuotes = quotesOf(stale);
    const taken = next.filter((it) => {
      // Words that the author has settled are read again only if there is more to them now.
      if (!stands(it) || (isDecided(it) && stands(it, draft.read))) return false;
      if (!it.said?.length) return changed.includes(part);
      return cites(it, changed) || it.said.some((quote) => staleQuotes.includes(quote));
    });
    const replaces = (it: Element, own: Element): boolean => {
      if (own.id !== undefined) return it.id === own.id;
      return isDecided(own) ? sharesWords(it, own) : !!it.said?.some((quote) => own.said?.includes(quote));
    };
    const inPlace = old.flatMap((own) => {
      const successors = taken.filter((it) => replaces(it, own));
      return successors.length > 0 || stale.includes(own) ? successors : [own];
    });
    return unique([...inPlace, ...taken]);
  };
}

function isRules(part: Question): boolean {
  return part === "approvals" || part === "never";
}

/** A rule whose own words did not change must still hold for a tool that the edit has brought into the job. */
export function guardingNewTools(job: Job, { draft, answers }: Interview, next: Job): Job {
  const before = reachedTools(draft.job);
  const added = [...reachedTools(job)].filter((tool) => !before.has(tool));
  const extended = (kept: Rule[], fresh: Rule[]): Rule[] => {
    const extra = fresh.flatMap((rule) => {
      const same = kept.filter((own) => sharesWords(own, rule));
      const unguarded = (tool: string): boolean => !same.some((own) => own.guard?.tools.includes(tool));
      const needed = rule.guard?.tools.some((tool) => added.includes(tool) && unguarded(tool));
      const [first] = same;
      return first && needed && rule.said?.every((quote) => standsIn(quote, answers))
        ? [{ ...first, guard: rule.guard }]
        : [];
    });
    return [...kept.filter((own) => own.guard || !extra.some((rule) => sharesWords(own, rule))), ...extra];
  };
  return { ...job, approvals: extended(job.approvals, next.approvals), never: extended(job.never, next.never) };
}

export function mergeSetAside(interview: Interview, fresh: Translation, job: Job): string[] {
  const { answers, draft } = interview;
  const changed = changedQuestions(interview);
  const placed = allQuotes(job);
  const isNew = (quote: string): boolean => standsIn(quote, answers, changed);
  const isLoose = (quote: string): boolean => !placed.some((other) => overlaps(other, quote));
  const hadYes = (quote: string): boolean => draft.accepted.includes(asideKey(quote));
  return unique([
    ...draft.setAside.filter((quote) => !isNew(quote) || (hadYes(quote) && isLoose(quote))),
    ...fresh.setAside.filter((quote) => isNew(quote) || isLoose(quote)),
  ]).filter((quote) => standsIn(quote, answers));
}
