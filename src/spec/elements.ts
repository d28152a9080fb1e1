import { prerequisites } from "./guard.ts";
import type { Exception, Job, Rule, Spec, Step } from "./spec.ts";

/** The steps that a run goes through: with none written, one that reaches every tool. */
export function stepsOf(spec: Spec): Step[] {
  if (spec.steps.length > 0) return spec.steps;
  return [{ id: "work", text: spec.name, reaches: spec.tools.map((tool) => tool.name) }];
}

export function allExceptions(job: Job): Exception[] {
  return [...job.steps.flatMap((step) => step.exceptions ?? []), ...job.exceptions];
}

export function allRules(job: Job): Rule[] {
  return [...job.approvals, ...job.never];
}

/** Every quote that an element cites. */
export function allQuotes(job: Job): string[] {
  const { trigger, reads, steps, repeat, closing } = job;
  const elements = [trigger, ...reads, ...steps, repeat, ...allExceptions(job), ...allRules(job), closing];
  return elements.flatMap((element) => element?.said ?? []);
}

/** The tools that a step or an exception opens. */
export function reachedTools(job: Job): Set<string> {
  return new Set([...job.steps, ...allExceptions(job)].flatMap((element) => element.reaches ?? []));
}

/** Every tool that the job names, in the order in which it first does. */
export function namedTools(job: Job): Set<string> {
  const guards = allRules(job).flatMap((rule) => rule.guard ?? []);
  return new Set([
    ...job.reads.flatMap((read) => read.tool ?? []),
    ...reachedTools(job),
    ...guards.flatMap((guard) => [...guard.tools, ...prerequisites(guard).flat()]),
  ]);
}

/** Counted from 0, and -1 if there is no such step. */
export function stepIndex(steps: readonly { id: string }[], id: string | undefined): number {
  return steps.findIndex((step) => step.id === id);
}
