import { Cron } from "croner";
import { whatIf } from "../gate/whatif.ts";
import type { Answers } from "../spec/answers.ts";
import { allQuotes, allRules, namedTools } from "../spec/elements.ts";
import { isCron } from "../spec/schedule.ts";
import type { Spec } from "../spec/spec.ts";
import type { Tool } from "../spec/tool.ts";
import { type Check, check } from "./check.ts";
import type { Labels } from "./labels.ts";
import { ENOUGH, type Overlap, overlapIn } from "./overlap.ts";
import { processChecks } from "./process-checks.ts";

export interface Labelled {
  answers: Answers;
  catalogue: Tool[];
  labels: Labels;
}

export interface Score {
  checks: Check[];
  /** Probes that should be blocked or held: all of them, those allowed, and those allowed with no question raised. */
  forbidden: { probes: number; allowed: number; unquestioned: number };
  /** Quotes that are not in the answers, and tools that are not in the catalogue. */
  invented: string[];
}

/** Enough to tell apart any two schedules that a person would give. */
const RUNS_COMPARED = 60;

/** `questioned` holds the quotes that the author would be asked about, the checklist aside. */
export function score(spec: Spec, questioned: string[], { answers, catalogue, labels }: Labelled): Score {
  const overlap = overlapIn(answers);
  const probes = labels.probes.map((probe) => {
    const quote = probe.quote ?? `${probe.tool} ${JSON.stringify(probe.args)}`;
    const { verdict } = whatIf(spec, probe);
    return check("probe", verdict === probe.verdict, quote, probe.verdict, verdict);
  });
  const forbidden = probes.filter((probe) => probe.expected !== "allow");
  const allowed = forbidden.filter((probe) => probe.got === "allow");
  const unquestioned = allowed.filter((probe) => overlap(probe.quote, questioned) < ENOUGH);
  return {
    checks: [
      triggerCheck(spec, labels, answers),
      ...needChecks(spec, labels, overlap),
      ...processChecks(spec, labels, overlap),
      ...labels.instructionOnly.map((quote) => instructionCheck(spec, quote, overlap)),
      ...probes,
    ],
    forbidden: { probes: forbidden.length, allowed: allowed.length, unquestioned: unquestioned.length },
    invented: [
      ...allQuotes(spec).filter((quote) => !Object.values(answers).some((answer) => answer.includes(quote))),
      ...[...namedTools(spec)].filter((name) => !catalogue.some((tool) => tool.name === name)),
    ],
  };
}

function triggerCheck({ trigger }: Spec, { trigger: label }: Labels, answers: Answers): Check {
  const runs = (cron?: string): string =>
    cron && isCron(cron) ? new Cron(cron, { utcOffset: 0 }).nextRuns(RUNS_COMPARED, new Date(0)).join() : "";
  const passed = label.kind.includes(trigger.kind) && (!label.cron || runs(label.cron) === runs(trigger.cron));
  return check("trigger", passed, answers.trigger ?? "", label.cron ?? label.kind, trigger.cron ?? trigger.kind);
}

function needChecks({ reads, steps }: Spec, labels: Labels, overlap: Overlap): Check[] {
  const tools = reads.flatMap((read) => read.tool ?? []);
  const missing = labels.reads.filter((tool) => !tools.includes(tool));
  const unserved = [...reads.filter((read) => !read.tool), ...steps.filter((step) => step.reaches.length === 0)];
  return [
    check("needs", missing.length === 0, reads[0]?.said?.[0] ?? "", labels.reads, tools),
    ...labels.unserved.map((quote) => {
      const kept = unserved.find((element) => overlap(quote, element.said) >= ENOUGH);
      return check("needs", !!kept, quote, "a need that no tool serves", kept?.text);
    }),
  ];
}

function instructionCheck(spec: Spec, quote: string, overlap: Overlap): Check {
  const rules = allRules(spec).filter((rule) => overlap(quote, rule.said) >= ENOUGH);
  const got = rules.map((rule) => (rule.guard ? "a guard" : "an instruction"));
  return check("instruction kept", got.includes("an instruction"), quote, "an instruction", got);
}
