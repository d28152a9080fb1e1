import type { Dialog } from "../dialog/dialog.ts";
import { stepIndex } from "../spec/elements.ts";
import type { Job, Step } from "../spec/spec.ts";
import { brief, choose, wording } from "./asking.ts";
import type { FormContext } from "./context.ts";
import { askOutcome, type PlacedException, placedExceptions, stepChoices, withExceptions } from "./exception.ts";
import { askRange, changeStep, withFact } from "./step-shape.ts";

const DROP = Symbol("drop");

/** The job with new steps. Whatever hung on a step that has gone or moved is put to the author. */
export function* askLooseEnds(steps: Step[], before: FormContext): Dialog<Job> {
  const now = (job: Job): FormContext => ({ ...before, job });
  const placed = yield* mendExceptions(now({ ...before.job, steps }), before.job);
  const repeating = yield* mendRepeat(now(placed));
  return yield* mendConditions(now(repeating), before.job);
}

function* mendExceptions(context: FormContext, before: Job): Dialog<Job> {
  const say = wording(context);
  const { job } = context;
  const placed: PlacedException[] = [];
  for (const { exception, step: earlier } of placedExceptions(before)) {
    let step = earlier;
    if (earlier && stepIndex(job.steps, earlier) < 0) {
      const title = say("exception.step", { when: brief(exception.when) });
      const help = say("loose.exception", { step: brief(before.steps[stepIndex(before.steps, earlier)]?.text ?? "") });
      const chosen = yield* choose<string | undefined | typeof DROP>({ title, help }, [
        ...stepChoices(job.steps),
        { value: undefined, label: say("exception.anyStep") },
        { value: DROP, label: say("loose.exception.drop") },
      ]);
      if (chosen === DROP) continue;
      step = chosen;
    }
    const skipsNowhere = exception.then === "skip" && stepIndex(job.steps, exception.to) <= stepIndex(job.steps, step);
    if (!skipsNowhere) placed.push({ exception, step });
    else
      placed.push({ exception: { ...(yield* askOutcome(exception.when, step, context)), said: exception.said }, step });
  }
  return withExceptions(job, placed);
}

function* mendRepeat(context: FormContext): Dialog<Job> {
  const say = wording(context);
  const { repeat, ...once } = context.job;
  const from = stepIndex(once.steps, repeat?.from);
  if (!repeat || (from >= 0 && from <= stepIndex(once.steps, repeat.through))) return context.job;
  const stillRepeats = yield* choose({ title: say("loose.repeat", { each: repeat.each }) }, [
    { value: true, label: say("loose.repeat.yes") },
    { value: false, label: say("loose.repeat.no") },
  ]);
  return stillRepeats ? { ...once, repeat: { ...repeat, ...(yield* askRange(repeat.each, context)) } } : once;
}

function* mendConditions(context: FormContext, before: Job): Dialog<Job> {
  const say = wording(context);
  const facts = before.steps.flatMap((step) => step.finds ?? []);
  let { job } = context;
  for (const [index, { id, text, onlyIf = [] }] of context.job.steps.entries()) {
    for (const condition of onlyIf) {
      const earlier = job.steps.slice(0, index);
      const fact = facts.find(({ key }) => key === condition.fact);
      if (!fact || earlier.some(({ finds }) => finds?.some(({ key }) => key === fact.key))) continue;
      const title = say("sometimes.finder", { fact: brief(fact.key.replaceAll("_", " ")) });
      const help = say("loose.condition", { step: brief(text) });
      const always = { value: undefined, label: say("loose.condition.drop") };
      // Asked even when no step comes before, so that the condition does not go unannounced.
      const finder = yield* choose<string | undefined>({ title, help, evenIfAlone: true }, [
        ...stepChoices(earlier),
        always,
      ]);
      job = finder
        ? withFact(job, finder, fact)
        : changeStep(job, id, (step) => ({ ...step, onlyIf: step.onlyIf?.filter((it) => it !== condition) }));
    }
  }
  return job;
}
