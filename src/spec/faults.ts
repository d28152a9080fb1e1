import { QUESTIONS } from "./answers.ts";
import { allExceptions, allQuotes } from "./elements.ts";
import { type Guard, NUMBER_OPS, prerequisites } from "./guard.ts";
import { isCron, isTimezone } from "./schedule.ts";
import type { Exception, Spec } from "./spec.ts";

export interface Fault {
  path: PropertyKey[];
  message: string;
}

const MAX_STEPS = 500;
const MAX_OF_A_KIND = 2000;

/** Where a specification is larger than any job that a person could hear back. */
export function sizeFaults(spec: Spec): Fault[] {
  const sizes = [
    ["steps", spec.steps.length, MAX_STEPS],
    ["exceptions", allExceptions(spec).length, MAX_OF_A_KIND],
    ...(["reads", "approvals", "never"] as const).map((key) => [key, spec[key].length, MAX_OF_A_KIND] as const),
  ] as const;
  return sizes
    .filter(([, count, most]) => count > most)
    .map(([key, count, most]) => ({
      path: [key],
      message: `there are ${count}, and the limit is ${most}; split the job`,
    }));
}

/** Where a specification of the right shape refers to something that is not in it. */
export function referenceFaults(spec: Spec): Fault[] {
  const faults: Fault[] = [];
  const fault = (path: PropertyKey[], message: string): void => void faults.push({ path, message });
  const known = new Set(spec.tools.map((tool) => tool.name));
  const ids = spec.steps.map((step) => step.id);

  const checkTools = (path: PropertyKey[], names: string[] = []): void => {
    for (const name of names) if (!known.has(name)) fault(path, `"${name}" is not listed under \`tools\``);
  };
  const checkExceptions = (path: PropertyKey[], exceptions: Exception[] = [], stepIndex = -1): void => {
    for (const [index, { then, to, reaches }] of exceptions.entries()) {
      checkTools([...path, index, "reaches"], reaches);
      if (then === "skip" && ids.indexOf(to ?? "") <= stepIndex) {
        fault([...path, index], "`skip` needs `to`, the id of a later step");
      }
    }
  };
  const checkGuard = (path: PropertyKey[], guard?: Guard): void => {
    if (!guard) return;
    checkTools(path, [...guard.tools, ...prerequisites(guard).flat()]);
    for (const [index, { op, value }] of (guard.where ?? []).entries()) {
      // The read-back would call it enforced, and the gate could never tell.
      if (typeof value === "string" && NUMBER_OPS.some((it) => it === op)) {
        fault([...path, "where", index, "value"], `\`${op}\` compares numbers: give one in digits, without quotes`);
      }
    }
  };

  const { cron, timezone } = spec.trigger;
  if (cron && !isCron(cron)) fault(["trigger", "cron"], `"${cron}" is not a five-field cron schedule`);
  if (timezone && !isTimezone(timezone)) fault(["trigger", "timezone"], `"${timezone}" is not a time zone`);
  if (known.size < spec.tools.length) fault(["tools"], "two tools have the same name");
  for (const [index, { tool }] of spec.reads.entries()) checkTools(["reads", index, "tool"], tool ? [tool] : []);
  for (const [index, step] of spec.steps.entries()) {
    if (ids.indexOf(step.id) < index) fault(["steps", index, "id"], `two steps have the id "${step.id}"`);
    checkTools(["steps", index, "reaches"], step.reaches);
    checkExceptions(["steps", index, "exceptions"], step.exceptions, index);
  }
  checkExceptions(["exceptions"], spec.exceptions);
  if (spec.repeat) {
    const from = ids.indexOf(spec.repeat.from);
    if (from < 0 || ids.indexOf(spec.repeat.through) < from) {
      fault(["repeat"], "`from` and `through` must be the ids of steps, in that order");
    }
  }
  for (const kind of ["approvals", "never"] as const) {
    for (const [index, rule] of spec[kind].entries()) checkGuard([kind, index, "guard"], rule.guard);
  }
  for (const quote of inventedQuotes(spec)) fault(["answers"], `the quote "${quote}" is not in the answers`);
  return faults;
}

/** A hand-written file may keep only some answers, or none; then its quotes cannot be checked. */
function inventedQuotes(spec: Spec): string[] {
  const answers = QUESTIONS.map((question) => spec.answers?.[question]);
  if (answers.includes(undefined)) return [];
  return allQuotes(spec).filter((quote) => !answers.some((answer) => answer?.includes(quote)));
}
