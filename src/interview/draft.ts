import { type Answers, QUESTIONS, type Question } from "../spec/answers.ts";
import { assembleSpec } from "../spec/assemble.ts";
import { unplacedClauses } from "../spec/coverage.ts";
import { allExceptions, allQuotes, namedTools } from "../spec/elements.ts";
import type { Job, Spec } from "../spec/spec.ts";
import type { TranslationInput } from "../translate/translation.ts";
import { speaker } from "../wording/wording.ts";
import { changedQuestions, type Interview, newInterview } from "./interview.ts";
import { standsIn, unique, withStandingQuotes } from "./quotes.ts";
import type { Situation } from "./stage.ts";

const NAME_WORDS = 6;
const NAME_LENGTH = 60;

export function specOf(situation: Situation): Spec {
  const { interview, catalogue = [] } = situation;
  const { language } = interview;
  const name = interview.name || defaultName(situation);
  const given = QUESTIONS.flatMap((question) => {
    const answer = interview.answers[question];
    return answer === undefined ? [] : [[question, answer]];
  });
  const answers = given.length > 0 ? Object.fromEntries(given) : undefined;
  const job = withStandingQuotes(interview.draft.job, interview.draft.read, interview.answers);
  const spec = assembleSpec({ name, language, answers }, job, catalogue);
  // Opening a specification and changing nothing must give the same one back.
  const named = namedTools(job);
  const listed = interview.listedTools.filter((tool) => tool.spare || named.has(tool.name)).map((tool) => tool.name);
  const names = unique([...listed, ...spec.tools.map((tool) => tool.name)]);
  return { ...spec, tools: names.flatMap((each) => catalogue.find((tool) => tool.name === each) ?? []) };
}

export function listedTools(spec: Spec): Interview["listedTools"] {
  const named = namedTools(spec);
  return spec.tools.map(({ name }) => ({ name, spare: !named.has(name) }));
}

/** A job is best known by the weightiest thing that it does. */
export function defaultName({ interview, ahead, catalogue = [] }: Situation): string {
  const { steps } = ahead?.job ?? interview.draft.job;
  const doing = (effect: string): string | undefined =>
    steps.find((step) => catalogue.some((tool) => tool.effect === effect && step.reaches.includes(tool.name)))?.text;
  const [clause = ""] = (doing("destructive") ?? doing("write") ?? steps.at(-1)?.text ?? "").split(/[,;:(]/);
  const [first, ...rest] = [...clause.trim().split(/\s+/).slice(0, NAME_WORDS).join(" ")].slice(0, NAME_LENGTH);
  return first ? first.toUpperCase() + rest.join("") : speaker(interview.language, "interview")("name.default");
}

/** The answer as given or, for a hand-written specification that has none, its part's own words. */
export function answerOrStandIn({ answers, draft }: Interview, question: Question): string {
  return answers[question] ?? unique(textsOf(draft.job, question).filter((text) => text)).join("\n");
}

function textsOf(job: Job, question: Question): (string | undefined)[] {
  if (question === "trigger" || question === "closing") return [job[question]?.text];
  if (question !== "exceptions") return job[question].map((element) => element.text);
  return allExceptions(job).map(({ when, text }) => (text ? `${when}: ${text}` : when));
}

export function translationInput({ interview, catalogue = [] }: Situation): TranslationInput {
  const { language, timezone, name, draft } = interview;
  const whole = QUESTIONS.map((question) => [question, answerOrStandIn(interview, question)]);
  const answers: Answers = name === undefined ? interview.answers : Object.fromEntries(whole);
  return { language, timezone, answers, catalogue, earlierSteps: draft.job.steps };
}

/**
 * The interview behind a specification that someone wrote or changed by hand. The file is the truth: words that its
 * writer left out of it go on the checklist, and are not asked about.
 */
export function adopt(spec: Spec, timezone: string, earlier?: Interview): Interview {
  const { name, language, answers: read = {}, trigger, reads, steps, repeat, exceptions, approvals, closing } = spec;
  const job = { trigger, reads, steps, repeat, exceptions, approvals, closing, never: spec.never };
  const base = earlier ?? newInterview({ language, timezone, form: false, asking: [] });
  const left = earlier ? allQuotes(earlier.draft.job) : unplacedClauses(job, read, []).map(({ quote }) => quote);
  const placed = new Set(allQuotes(job));
  const setAside = unique([...base.draft.setAside, ...left]).filter((it) => standsIn(it, read) && !placed.has(it));
  // An answer that was waiting to be read is still waiting, unless the file's writer has taken the part over.
  const takenOver = (part: Question): boolean => textsOf(job, part).join() !== textsOf(base.draft.job, part).join();
  const waiting = changedQuestions(base).filter((question) => !takenOver(question));
  const pick = (from: Answers): Answers => Object.fromEntries(waiting.map((question) => [question, from[question]]));
  return {
    ...base,
    name,
    language,
    answers: { ...read, ...pick(base.answers) },
    replies: [],
    draft: { ...base.draft, job, read: { ...read, ...pick(base.draft.read) }, unread: [], setAside },
  };
}
