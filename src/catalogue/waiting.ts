import { matchingTools } from "../form/rank.ts";
import { allRules } from "../spec/elements.ts";
import type { Job, Rule } from "../spec/spec.ts";
import type { Tool } from "../spec/tool.ts";

export interface Waiting {
  kind: "read" | "step" | "instruction";
  text: string;
  /** The tool whose words are most like it. Only a hint: the author chooses. */
  tool?: string;
}

/** The parts of a job that have no tool or guard. */
export function unserved({ reads, steps, approvals, never }: Job): Job {
  const instructions = (rules: Rule[]): Rule[] => rules.filter((rule) => !rule.guard);
  return {
    reads: reads.filter((read) => !read.tool),
    steps: steps.filter((step) => step.reaches.length === 0 && !step.by),
    exceptions: [],
    approvals: instructions(approvals),
    never: instructions(never),
  };
}

/** What a job has no tool or guard for. A step with no tool is mostly thinking, so it counts only if one is like it. */
export function waitingFor(whole: Job, tools: Tool[]): Waiting[] {
  const job = unserved(whole);
  const like = (text: string): Tool[] => matchingTools(tools, text);
  const isRead = (tool: Tool): boolean => tool.effect === "read";
  const reads = tools.some(isRead) ? job.reads : [];
  const steps = job.steps.filter((step) => like(step.text).length > 0);
  const instructions = tools.length > 0 ? allRules(job) : [];
  return [
    ...reads.map(({ text }): Waiting => ({ kind: "read", text, tool: like(text).find(isRead)?.name })),
    ...steps.map(({ text }): Waiting => ({ kind: "step", text, tool: like(text)[0]?.name })),
    ...instructions.map(({ text }): Waiting => ({ kind: "instruction", text, tool: like(text)[0]?.name })),
  ];
}
