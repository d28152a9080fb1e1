import { repeatedRange } from "../../readback/steps.ts";
import { allRules } from "../../spec/elements.ts";
import { prerequisites } from "../../spec/guard.ts";
import type { Spec, Step } from "../../spec/spec.ts";
import { oneLine } from "../../text/printable.ts";
import type { Access } from "../access.ts";
import { stepNames } from "./format.ts";

export interface HeaderStep {
  name: string;
  reaches: string[];
  stops_when?: string;
}

/** FuseOne takes this for giving up, so it holds no exception after which the job goes on, and never `endsWhen`. */
export function stopsWhen({ exceptions = [] }: Step): string | undefined {
  const givingUp = exceptions.filter(({ then }) => then === "stop" || then === "handover");
  return givingUp.map(({ when }) => oneLine(when)).join("; ") || undefined;
}

/**
 * In FuseOne a tool belongs to the first step that lists it, and closes once the run has passed the last. So one that
 * may be needed again, in the next round or at any step, is listed again at the end of that stretch.
 */
export function headerSteps(spec: Spec, access: Access): HeaderStep[] {
  const own = spec.steps.map((step) => [step, ...(step.exceptions ?? [])].flatMap(({ reaches = [] }) => reaches));
  const inSteps = new Set(own.flat());
  const reads = new Set(access.granted.filter(({ effect }) => effect === "read").map(({ name }) => name));
  const lookups = allRules(spec).flatMap(({ guard }) => (guard ? prerequisites(guard).flat() : []));
  const anywhere = [
    ...spec.exceptions.flatMap(({ reaches = [] }) => reaches),
    ...lookups.filter((it) => reads.has(it)),
  ];
  const [from, through] = repeatedRange(spec);
  const names = stepNames(spec.steps);
  return spec.steps.map((step, index) => ({
    name: names[index] ?? "",
    reaches: access.among([
      ...(own[index] ?? []),
      // Listed first here, such a tool can be used without closing any step.
      ...(index === 0 ? anywhere.filter((tool) => !inSteps.has(tool)) : []),
      ...(index === through ? own.slice(from, through).flat() : []),
      ...(index === spec.steps.length - 1 ? anywhere : []),
    ]),
    stops_when: stopsWhen(step),
  }));
}
