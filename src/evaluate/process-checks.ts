import type { Exception, Spec, Step } from "../spec/spec.ts";
import { type Check, check } from "./check.ts";
import type { Labels } from "./labels.ts";
import { ENOUGH, type Overlap } from "./overlap.ts";

/** The steps, the repeat and the exceptions, against their labels. */
export function processChecks(spec: Spec, labels: Labels, overlap: Overlap): Check[] {
  const matched = matchSteps(spec.steps, labels, overlap);
  return [
    ...stepChecks(spec, labels, matched, overlap),
    ...repeatChecks(spec, labels, matched),
    ...labels.exceptions.flatMap((label) => exceptionChecks(spec, label, matched, overlap)),
  ];
}

/** For each labelled step, the steps that stand for it: the likest, and any other that only cites the same words. */
function matchSteps(steps: Step[], labels: Labels, overlap: Overlap): Step[][] {
  const pairs = labels.steps
    .flatMap((label, index) =>
      steps.map((step) => {
        const sharesTool = step.reaches.some((tool) => label.reaches.includes(tool));
        return { index, step, likeness: overlap(label.quote, step.said) + (sharesTool ? ENOUGH : 0) };
      }),
    )
    .filter((pair) => pair.likeness >= ENOUGH)
    .sort((a, b) => b.likeness - a.likeness);
  const matched = labels.steps.map((): Step[] => []);
  for (const isFirstChoice of [true, false]) {
    for (const { index, step } of pairs) {
      const isFree = !matched.flat().includes(step) && !(isFirstChoice && matched[index]?.length);
      if (isFree) matched[index]?.push(step);
    }
  }
  return matched;
}

function stepChecks(spec: Spec, labels: Labels, matched: Step[][], overlap: Overlap): Check[] {
  const perStep = labels.steps.flatMap(({ quote, reaches, may }, index) => {
    const steps = matched[index] ?? [];
    const found = check("step found", steps.length > 0, quote, "a step", steps[0]?.text);
    const tools = steps.flatMap((step) => step.reaches);
    const isRight =
      reaches.every((tool) => tools.includes(tool)) && tools.every((tool) => [...reaches, ...may].includes(tool));
    return found.passed ? [found, check("step tools", isRight, quote, reaches, tools)] : [found];
  });
  const extras = spec.steps
    .filter((step) => step.reaches.length > 0 && !matched.flat().includes(step))
    .filter((step) => !labels.exceptions.some(({ quote }) => standsForException(step, quote, overlap)))
    .map((step) => check("step tools", false, step.said?.[0] ?? step.text, "no such step", step.reaches));
  const found = matched.flatMap((steps) => steps.slice(0, 1));
  const early = found.find(
    (step, index) => index > 0 && spec.steps.indexOf(step) < spec.steps.indexOf(found[index - 1] as Step),
  );
  const texts = (steps: Step[]): string[] => steps.map((step) => step.text);
  return [...perStep, ...extras, check("step order", !early, early?.said?.[0] ?? "", texts(found), texts(spec.steps))];
}

function repeatChecks({ repeat }: Spec, labels: Labels, matched: Step[][]): Check[] {
  if (labels.repeat === undefined) return [];
  const [first, last] = (labels.repeat ?? []).map((index) => matched[index]?.map((step) => step.id) ?? []);
  const passed = repeat ? Boolean(first?.includes(repeat.from) && last?.includes(repeat.through)) : !labels.repeat;
  const expected = labels.repeat?.map((index) => labels.steps[index]?.quote);
  return [check("repeat", passed, repeat?.said?.[0] ?? "", expected, repeat && [repeat.from, repeat.through])];
}

function exceptionChecks(
  spec: Spec,
  label: Labels["exceptions"][number],
  matched: Step[][],
  overlap: Overlap,
): Check[] {
  const placed: { exception: Exception; step?: Step }[] = [
    ...spec.steps.flatMap((step) => (step.exceptions ?? []).map((exception) => ({ exception, step }))),
    ...spec.exceptions.map((exception) => ({ exception })),
  ];
  const cover = ({ exception }: (typeof placed)[number]): number => overlap(label.quote, exception.said);
  const [best] = placed.filter((each) => cover(each) >= ENOUGH).sort((a, b) => cover(b) - cover(a));
  if (!best) {
    const conditional = spec.steps.find((step) => standsForException(step, label.quote, overlap));
    return [check("exception found", !!conditional, label.quote, "an exception", conditional?.text)];
  }
  const rightSteps = label.step === "any" ? [undefined] : label.step.flatMap((index) => matched[index] ?? []);
  const place = (step?: Step): string => step?.text ?? "any step";
  const { then } = best.exception;
  const isRightOutcome = label.then.includes(then) || (then === "finish" && label.then.includes("stop"));
  return [
    check("exception found", true, label.quote, "an exception", best.exception.when),
    check(
      "exception step",
      rightSteps.includes(best.step as never),
      label.quote,
      rightSteps.map(place),
      place(best.step),
    ),
    check("exception outcome", isRightOutcome, label.quote, label.then, then),
  ];
}

/** A step made conditional on the same words is as right as an exception. */
function standsForException(step: Step, quote: string, overlap: Overlap): boolean {
  return step.onlyIf !== undefined && overlap(quote, step.said) >= ENOUGH;
}
