import { askText, type Dialog } from "../dialog/dialog.ts";
import { stepIndex } from "../spec/elements.ts";
import { DEFAULT_AT_MOST, type Fact, type Job, type Repeat, type Step } from "../spec/spec.ts";
import { askPhrase, brief, type Choice, choose, wording } from "./asking.ts";
import type { FormContext } from "./context.ts";
import { stepChoices } from "./exception.ts";
import { askPerson } from "./people.ts";
import { asClause, asPhrase } from "./tidy.ts";

type Change = (context: FormContext) => Dialog<Job>;

/** One screen, passed with Enter, behind which are the repeat, conditional steps and other people's steps. */
export function* askShape(start: FormContext): Dialog<Job> {
  const say = wording(start);
  let context = start;
  while (true) {
    const { steps, repeat } = context.job;
    const facts = shapeInWords(context);
    const choices: (Choice<Change | undefined> | false)[] = [
      { value: undefined, label: say(facts.length ? "shape.done" : "shape.plain") },
      { value: addRepeat, label: say(repeat ? "shape.repeat.change" : "shape.repeat") },
      steps.length > 1 && { value: addCondition, label: say("shape.sometimes") },
      { value: addPerson, label: say("shape.person") },
      facts.length > 0 && { value: undoOne, label: say("shape.undo") },
    ];
    const asking = { title: say("shape.title"), help: facts.map((fact) => fact.label).join(" ") || undefined };
    const change = yield* choose(
      asking,
      choices.filter((choice) => !!choice),
    );
    if (!change) return context.job;
    context = { ...context, job: yield* change(context) };
  }
}

/** The first and last of the steps that are done for each item. */
export function* askRange(each: string, context: FormContext): Dialog<Pick<Repeat, "from" | "through">> {
  const say = wording(context);
  const choices = stepChoices(context.job.steps);
  const from = yield* choose({ title: say("repeat.from", { each }) }, choices);
  const rest = choices.slice(choices.findIndex(({ value }) => value === from));
  return {
    from,
    through: yield* choose({ title: say("repeat.through", { each }), initial: rest.at(-1)?.value }, rest),
  };
}

export function withFact(job: Job, id: string, fact: Fact): Job {
  return changeStep(job, id, (step) => ({
    ...step,
    finds: [...(step.finds ?? []).filter(({ key }) => key !== fact.key), fact],
  }));
}

export function changeStep(job: Job, id: string, change: (step: Step) => Step): Job {
  return { ...job, steps: job.steps.map((step) => (step.id === id ? change(step) : step)) };
}

/** Each thing that makes the steps other than plain, with the job as it would be without it. */
function shapeInWords(context: FormContext): Choice<Job>[] {
  const say = wording(context);
  const { job } = context;
  const { repeat, ...once } = job;
  const number = (id: string): number => stepIndex(job.steps, id) + 1;
  const facts: Choice<Job>[] = [];
  if (repeat) {
    const [from, through] = [number(repeat.from), number(repeat.through)];
    const label = say("shape.is.repeat", { from, through, count: through - from + 1, each: repeat.each });
    facts.push({ value: once, label });
  }
  for (const { id, by, onlyIf } of job.steps) {
    const step = number(id);
    if (by) {
      const value = changeStep(job, id, ({ by: _removed, ...rest }) => rest);
      facts.push({ value, label: say("shape.is.person", { step, by }) });
    }
    if (onlyIf?.length) {
      const value = changeStep(job, id, ({ onlyIf: _removed, ...rest }) => rest);
      facts.push({ value, label: say("shape.is.sometimes", { step }) });
    }
  }
  return facts;
}

function* undoOne(context: FormContext): Dialog<Job> {
  return yield* choose({ title: wording(context)("shape.undo.title") }, shapeInWords(context));
}

function* addRepeat(context: FormContext): Dialog<Job> {
  const say = wording(context);
  const { job } = context;
  const asking = { title: say("repeat.each"), help: say("repeat.each.help"), example: say("repeat.each.example") };
  const each = asPhrase(yield* askPhrase({ ...asking, initial: job.repeat?.each }, context), context);
  const range = yield* askRange(each, context);
  const atMost = yield* askText({
    title: say("repeat.atMost"),
    help: say("repeat.atMost.help"),
    initial: String(job.repeat?.atMost ?? DEFAULT_AT_MOST),
    check: (text) => (/^[1-9]\d{0,5}$/.test(text.trim()) ? undefined : say("number.whole")),
  });
  return { ...job, repeat: { each, ...range, atMost: Number(atMost), said: [say("repeat.said", { each })] } };
}

function* addCondition(context: FormContext): Dialog<Job> {
  const say = wording(context);
  const choices = stepChoices(context.job.steps);
  const id = yield* choose({ title: say("sometimes.step") }, choices.slice(1));
  const index = choices.findIndex(({ value }) => value === id);
  const asking = { title: say("sometimes.when"), help: choices[index]?.label, example: say("sometimes.example") };
  const key = asClause(yield* askPhrase(asking, context), context);
  const before = choices.slice(0, index);
  const finder = yield* choose(
    { title: say("sometimes.finder", { fact: brief(key) }), initial: before.at(-1)?.value },
    before,
  );
  return changeStep(withFact(context.job, finder, { key, type: "boolean", text: key }), id, (step) => ({
    ...step,
    onlyIf: [...(step.onlyIf ?? []), { fact: key, op: "=", value: true }],
  }));
}

function* addPerson(context: FormContext): Dialog<Job> {
  const say = wording(context);
  const id = yield* choose({ title: say("person.step") }, stepChoices(context.job.steps));
  const by = yield* askPerson({ title: say("person.who"), help: say("person.who.help") }, context);
  return changeStep(context.job, id, (step) => ({ ...step, by, reaches: [] }));
}
