import type { Dialog } from "../dialog/dialog.ts";
import type { Step } from "../spec/spec.ts";
import { newStepId, stableStepIds } from "../spec/step-ids.ts";
import { brief, choose, wording } from "./asking.ts";
import type { FormContext, Part } from "./context.ts";
import { stepChoices } from "./exception.ts";
import { askList, type Line } from "./lines.ts";
import { askLooseEnds } from "./loose-ends.ts";
import { finishPart, reciting, type Sitting } from "./quotes.ts";
import { askShape } from "./step-shape.ts";
import { asAction } from "./tidy.ts";
import { askTools } from "./tools.ts";

/** A new step, and the id of the one that it follows: none if it comes first. */
export function* askStep(words: string, context: FormContext): Dialog<{ step: Step; after?: string }> {
  const say = wording(context);
  const { steps } = context.job;
  const text = asAction(words, context);
  const after = yield* choose<string | undefined>({ title: say("step.where", { words: brief(text) }) }, [
    { value: undefined, label: say("step.first") },
    ...stepChoices(steps).map(({ value, label }) => ({ value, label: say("step.after", { step: label }) })),
  ]);
  const id = newStepId(text, idsOf(steps));
  return { step: { id, text, reaches: yield* askTools(text, context), said: [words] }, after };
}

export function* askSteps(sitting: Sitting): Dialog<Part> {
  const { context } = sitting;
  const list = yield* askList({ ...sitting, question: "steps" }, context.job.steps, (step) => step.text);
  const steps = yield* askEach(list.lines, sitting);
  const job = yield* askShape({ ...context, job: yield* askLooseEnds(steps, context) });
  const newRepeat = job.repeat?.said?.filter((quote) => !context.job.repeat?.said?.includes(quote)) ?? [];
  return finishPart([list.typed, ...newRepeat].join("\n"), job, sitting);
}

/** A line that is unchanged, or that retells an earlier step, is still that step. */
function* askEach(lines: Line<Step>[], sitting: Sitting): Dialog<Step[]> {
  const { context } = sitting;
  const unchanged = idsOf(lines.flatMap((line) => line.earlier));
  const unclaimed = context.job.steps.filter(({ id }) => !unchanged.includes(id));
  const retold = (steps: Step[]): (Step | undefined)[] =>
    stableStepIds(steps, unclaimed).map((id) => unclaimed.find((step) => step.id === id));

  const steps: Step[] = [];
  for (const { words, earlier, settled } of lines) {
    const text = asAction(words, context);
    const step = earlier[0] ?? { id: "", text, reaches: [], said: [words] };
    const chosen = (earlier[0] ?? retold([step])[0])?.reaches;
    steps.push(settled ? step : { ...step, reaches: yield* askTools(step.text, context, chosen) });
  }

  const fresh = steps.filter(({ id }) => id === "");
  const originals = retold(fresh);
  const taken = idsOf(context.job.steps);
  return steps.map((step) => {
    if (step.id) return step;
    const { text, reaches, said } = step;
    const original = originals[fresh.indexOf(step)];
    if (original) return reciting({ ...original, text, reaches }, said?.[0] ?? text, sitting);
    const id = newStepId(text, taken);
    taken.push(id);
    return { ...step, id };
  });
}

function idsOf(steps: Step[]): string[] {
  return steps.map((step) => step.id);
}
