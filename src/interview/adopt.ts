import { unique } from "../data/lists.ts";
import { type Answers, QUESTIONS, type Question } from "../spec/answers.ts";
import { unplacedClauses } from "../spec/coverage.ts";
import { allQuotes } from "../spec/elements.ts";
import type { Spec } from "../spec/spec.ts";
import { digest } from "../text/digest.ts";
import { elementsOf } from "./decisions.ts";
import { changedQuestions, type Draft, type Interview, newInterview, unreadParts } from "./interview.ts";
import { type Quoting, quotesOf, standsIn, withStandingQuotes } from "./quotes.ts";

/**
 * The interview behind a specification that someone wrote or changed by hand. The file is the truth: words that its
 * writer left out of it go on the checklist and are not asked about, and what they changed counts as decided.
 */
export function adopt(spec: Spec, timezone: string, earlier?: Interview): Interview {
  const { name, language, answers = {}, trigger, reads, steps, repeat, exceptions, approvals, closing, never } = spec;
  const job = { trigger, reads, steps, repeat, exceptions, approvals, closing, never };
  if (!earlier) {
    const interview = newInterview({ name, language, timezone, answers, form: false, asking: [] });
    const setAside = unplacedClauses(job, answers, []).map(({ quote }) => quote);
    const decided = decisions((part) => elementsOf(job, part));
    return { ...interview, draft: { ...interview.draft, job, read: answers, setAside, decided } };
  }

  const { draft } = earlier;
  const written = withStandingQuotes(
    { ...draft.job, trigger: draft.job.trigger ?? { kind: "manual" } },
    draft.read,
    earlier.answers,
  );
  const byHand = (part: Question): Quoting[] => {
    const before = new Set(elementsOf(written, part).map(digest));
    return elementsOf(job, part).filter((element) => !before.has(digest(element)));
  };
  const unread = draft.unread
    .map((entry) => ({ ...entry, parts: entry.parts.filter((part) => byHand(part).length === 0) }))
    .filter(({ parts }) => parts.length > 0);
  // Answers that were waiting to be read still are, unless the file's writer has made all that was missing.
  const waiting = unreadParts(draft).length > 0 && unread.length === 0 ? [] : changedQuestions(earlier);
  const stillWaiting: Answers = Object.fromEntries(waiting.map((question) => [question, draft.read[question]]));
  const placed = new Set(allQuotes(job));
  const left = unique([...draft.setAside, ...allQuotes(draft.job)]);
  return {
    ...earlier,
    ...{ name, language, answers },
    draft: {
      ...draft,
      job,
      unread,
      read: { ...answers, ...stillWaiting },
      byForm: draft.byForm.filter((question) => answers[question] === earlier.answers[question]),
      setAside: left.filter((quote) => standsIn(quote, answers) && !placed.has(quote)),
      decided: [...draft.decided, ...decisions(byHand)],
    },
  };
}

function decisions(elements: (part: Question) => Quoting[]): Draft["decided"] {
  return QUESTIONS.flatMap((part) => quotesOf(elements(part)).map((quote) => ({ part, quote })));
}
