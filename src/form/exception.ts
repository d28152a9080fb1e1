import type { Dialog } from "../dialog/dialog.ts";
import { stepIndex } from "../spec/elements.ts";
import { type Exception, type Job, OUTCOMES, type Step } from "../spec/spec.ts";
import { capitalised } from "../text/letters.ts";
import { askPhrase, brief, type Choice, choose, wording } from "./asking.ts";
import type { FormContext, Part } from "./context.ts";
import { askList } from "./lines.ts";
import { askPerson } from "./people.ts";
import { finishPart, isFromThisAnswer, type Sitting } from "./quotes.ts";
import { asAction, asClause, opensWithIf } from "./tidy.ts";
import { askTools } from "./tools.ts";

/** With no `step`, it can happen at any. */
export interface PlacedException {
  exception: Exception;
  step?: string;
}

export function* askException(words: string, context: FormContext): Dialog<PlacedException> {
  return yield* askPlaceAndOutcome(yield* askWhen(words, context), words, context);
}

export function* askExceptions(sitting: Sitting): Dialog<Part> {
  const { context } = sitting;
  const all = placedExceptions(context.job);
  const own = all.filter(({ exception }) => isFromThisAnswer(exception, sitting));
  const elements = own.map(({ exception, step }) => ({ ...exception, step }));
  const list = yield* askList({ ...sitting, question: "exceptions" }, elements, ({ when }) => when);
  const placed = all.filter((it) => !own.includes(it));
  for (const { words, earlier, settled } of list.lines) {
    if (settled) {
      placed.push(...earlier.map(({ step, ...exception }) => ({ exception, step })));
      continue;
    }
    const line = asClause(words, context);
    // A line that opens with "if", or is in two halves, most often goes on to say what is done about it.
    const when = opensWithIf(words, context) || HALFWAY.test(line) ? yield* askWhen(words, context) : line;
    placed.push(yield* askPlaceAndOutcome(when, words, { ...context, job: withExceptions(context.job, placed) }));
  }
  return finishPart(list.typed, withExceptions(context.job, placed), sitting);
}

/** What is done about it, at a step or at any. */
export function* askOutcome(when: string, step: string | undefined, context: FormContext): Dialog<Exception> {
  const say = wording(context);
  const help = say("exception.about", { when: brief(when) });
  const later = stepChoices(context.job.steps).slice(stepIndex(context.job.steps, step) + 1);
  const then = yield* choose(
    { title: say("exception.then"), help },
    OUTCOMES.filter((value) => value !== "skip" || later.length > 0).map((value) => ({
      value,
      label: say(`outcome.${value}`),
    })),
  );
  if (then === "retry") return { when, then };

  let to: string | undefined;
  if (then === "skip") to = yield* choose({ title: say("exception.skip"), help }, later);
  if (then === "handover") to = yield* askPerson({ title: say("exception.handover"), help }, context);
  if (then === "ask") to = yield* askPerson({ title: say("exception.ask"), help }, context, true);
  const title = say(then === "continue" ? "exception.workaround" : "exception.first");
  const hints = { help: `${help} ${say("exception.first.help")}`, example: say("exception.first.example") };
  const text = asAction(yield* askPhrase({ title, ...hints, optional: true }, context), context);
  const reaches = text ? yield* askTools(text, context) : [];
  return { when, then, ...(to && { to }), ...(text && { text }), ...(reaches.length > 0 && { reaches }) };
}

export function stepChoices(steps: Step[]): Choice<string>[] {
  return steps.map(({ id, text }, index) => ({ value: id, label: `${index + 1}. ${capitalised(brief(text))}` }));
}

export function placedExceptions(job: Job): PlacedException[] {
  return [
    ...job.steps.flatMap(({ id, exceptions = [] }) => exceptions.map((exception) => ({ exception, step: id }))),
    ...job.exceptions.map((exception) => ({ exception })),
  ];
}

/** The job with these exceptions and no others. */
export function withExceptions(job: Job, placed: PlacedException[]): Job {
  const at = (id?: string): Exception[] => placed.filter(({ step }) => step === id).map(({ exception }) => exception);
  const steps = job.steps.map(({ exceptions: _replaced, ...step }) => {
    const exceptions = at(step.id);
    return exceptions.length > 0 ? { ...step, exceptions } : step;
  });
  return { ...job, steps, exceptions: at(undefined) };
}

const HALFWAY = /[,;:.]\s|\s?(?:->|→|=>)|\s[-–—]\s/;

function* askWhen(words: string, context: FormContext): Dialog<string> {
  const say = wording(context);
  const [initial] = asClause(words, context).split(HALFWAY);
  const help = say("exception.when.help", { words: brief(words) });
  return asClause(yield* askPhrase({ title: say("exception.when"), help, initial }, context), context);
}

function* askPlaceAndOutcome(when: string, words: string, context: FormContext): Dialog<PlacedException> {
  const say = wording(context);
  const step = yield* choose<string | undefined>({ title: say("exception.step", { when: brief(when) }) }, [
    ...stepChoices(context.job.steps),
    { value: undefined, label: say("exception.anyStep") },
  ]);
  return { exception: { ...(yield* askOutcome(when, step, context)), said: [words] }, step };
}
