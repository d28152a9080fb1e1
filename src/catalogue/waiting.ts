import { matchingTools } from "../form/rank.ts";
import { allRules } from "../spec/elements.ts";
import type { Job } from "../spec/spec.ts";
import type { Tool } from "../spec/tool.ts";

export interface Waiting {
  kind: "read" | "step" | "instruction";
  text: string;
  /** The tool whose words are most like it. Only a hint: the author chooses. */
  tool?: string;
}

/** What a job has no tool or guard for. A step with no tool is mostly thinking, so it counts only if one is like it. */
export function waitingFor(job: Job, tools: Tool[]): Waiting[] {
  const like = (text: string): Tool[] => matchingTools(tools, text);
  const isRead = (tool: Tool): boolean => tool.effect === "read";
  const reads = job.reads.filter((read) => !read.tool && tools.some(isRead));
  const steps = job.steps.filter((step) => step.reaches.length === 0 && !step.by && like(step.text).length > 0);
  const instructions = allRules(job).filter((rule) => !rule.guard && tools.length > 0);
  return [
    ...reads.map(({ text }): Waiting => ({ kind: "read", text, tool: like(text).find(isRead)?.name })),
    ...steps.map(({ text }): Waiting => ({ kind: "step", text, tool: like(text)[0]?.name })),
    ...instructions.map(({ text }): Waiting => ({ kind: "instruction", text, tool: like(text)[0]?.name })),
  ];
}
