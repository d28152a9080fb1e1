import { readFileSync } from "node:fs";
import type { Model } from "../src/model/model.ts";
import type { Answers } from "../src/spec/answers.ts";
import { assembleSpec } from "../src/spec/assemble.ts";
import { type Spec, specSchema } from "../src/spec/spec.ts";
import type { Tool } from "../src/spec/tool.ts";
import { markedAnswers } from "../src/translate/transcript.ts";

const system = readFileSync(new URL("reference.md", import.meta.url), "utf8");
// Fixed in a file, so that an addition to the specification does not void the recorded replies.
const schema = JSON.parse(readFileSync(new URL("reference-schema.json", import.meta.url), "utf8"));
const jobSchema = specSchema.omit({ format: true, name: true, language: true, tools: true, answers: true });

/** What Sayback is measured against: one call that is told all that the passes are, and returns the whole job. */
export async function referenceSpec(
  model: Model,
  head: Pick<Spec, "name" | "language"> & { answers: Answers },
  catalogue: Tool[],
): Promise<Spec> {
  const { text } = await model.complete({
    pass: "reference",
    system,
    prompt: `# Tools\n${toolLines(catalogue)}\n\n${markedAnswers(head.answers, [])}`,
    schema,
    maxTokens: 8000,
  });
  return assembleSpec(head, jobSchema.parse(JSON.parse(text)), catalogue);
}

export function toolLines(catalogue: Tool[]): string {
  return catalogue.map((tool) => JSON.stringify(tool)).join("\n");
}
