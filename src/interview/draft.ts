import { unique } from "../data/lists.ts";
import { type Answers, QUESTIONS, type Question } from "../spec/answers.ts";
import { assembleSpec } from "../spec/assemble.ts";
import { allExceptions, namedTools } from "../spec/elements.ts";
import type { Job, Spec } from "../spec/spec.ts";
import { capitalised } from "../text/letters.ts";
import { oneLine } from "../text/printable.ts";
import type { TranslationInput } from "../translate/translation.ts";
import { speaker } from "../wording/wording.ts";
import type { Interview } from "./interview.ts";
import { withStandingQuotes } from "./quotes.ts";
import type { Situation } from "./stage.ts";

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
  const letters = [...oneLine(clause)];
  const name = letters.slice(0, NAME_LENGTH).join("");
  const whole = letters.length > NAME_LENGTH ? name.replace(/ \S*$/, "") : name;
  return capitalised(whole) || speaker(interview.language, "interview")("name.default");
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
  const { language, timezone, asking, draft } = interview;
  const given = QUESTIONS.filter((question) => interview.answers[question] !== undefined || !asking.includes(question));
  const answers: Answers = Object.fromEntries(
    given.map((question) => [question, answerOrStandIn(interview, question)]),
  );
  return { language, timezone, answers, catalogue, earlierSteps: draft.job.steps };
}
