import { namedTools } from "./elements.ts";
import { type Job, type Spec, specSchema } from "./spec.ts";
import type { Tool } from "./tool.ts";

/** Makes a job self-contained by copying in each tool that it names, as the catalogue has it now. */
export function assembleSpec(head: Pick<Spec, "name" | "language" | "answers">, job: Job, catalogue: Tool[]): Spec {
  const named = namedTools(job);
  const { trigger, reads, steps, repeat, exceptions, approvals, closing, never } = job;
  return specSchema.parse({
    format: 1,
    name: head.name,
    language: head.language,
    ...{ trigger, reads, steps, repeat, exceptions, approvals, closing, never },
    tools: catalogue.filter((tool) => named.has(tool.name)),
    answers: head.answers,
  });
}
