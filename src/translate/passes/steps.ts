import * as z from "zod";
import instructions from "../../../prompts/steps.md?raw";
import { ModelFailure } from "../../model/model.ts";
import { figuresIn } from "../../spec/figures.ts";
import { DEFAULT_AT_MOST, type Job, type Repeat, type Step } from "../../spec/spec.ts";
import type { Tool } from "../../spec/tool.ts";
import { slug } from "../../text/fold.ts";
import type { Language } from "../../wording/languages.ts";
import {
  citingSystem,
  fullPhrase,
  missedSection,
  oneOf,
  type Pass,
  type PassInput,
  phrase,
  replyBudget,
  sections,
} from "../pass.ts";
import { toolLine } from "../tool-text.ts";
import { spansSchema, Transcript } from "../transcript.ts";

/** Its steps are called s1, s2 and so on, so that later requests do not depend on the ids that an edit keeps. */
export type Outline = Pick<Job, "reads" | "steps" | "repeat">;

interface Reply {
  needs: { at: number[][]; text: string; tool?: string }[];
  steps: {
    id: string;
    at: number[][];
    text: string;
    tools: string[];
    by?: string;
    onlyIf?: { fact: string; knownAfter: string };
  }[];
  repeat?: { at: number[][]; each: string; from: string; through: string; atMost?: number };
}

const MAX_FACT_WORDS = 10;

export function stepsPass(input: PassInput, tools: Tool[]): Pass<Reply, Outline> {
  const transcript = new Transcript(input.answers);
  const toolList = sections({ Tools: tools.length > 0 ? tools.map(toolLine) : ["None are connected."] });
  return {
    name: "steps",
    system: citingSystem(instructions, input.language),
    prompt: [...toolList, transcript.render(), ...missedSection(input.missed)].join("\n\n"),
    shape: shapeFor(tools),
    maxTokens: replyBudget(transcript),
    read(reply) {
      const told = transcript.cited(reply.steps);
      // A specification with no steps would open every tool at once.
      if (told.length === 0) throw new ModelFailure("invalid");
      const position = (id: string): number => told.findIndex((step) => step.id === id);
      const [repeat] = transcript.cited(reply.repeat ? [reply.repeat] : []);
      const isRead = (name?: string): boolean => tools.some((tool) => tool.name === name && tool.effect !== "write");
      return {
        reads: transcript
          .cited(reply.needs)
          .map(({ text, tool, said }) => ({ text, tool: isRead(tool) ? tool : undefined, said })),
        steps: toSteps(told, position),
        repeat: repeat && toRepeat(repeat, position, input.language),
      };
    },
  };
}

function shapeFor(tools: Tool[]): z.ZodType<Reply> {
  const tool = oneOf(tools.map(({ name }) => name)).meta({ id: "tool" });
  const at = spansSchema.meta({ id: "at" });
  const id = z.string();
  const onlyIf = z.object({ fact: fullPhrase, knownAfter: id });
  return z.object({
    needs: z.array(z.object({ at, text: fullPhrase, tool: tool.optional() })),
    steps: z.array(
      z.object({ id, at, text: fullPhrase, tools: z.array(tool), by: phrase.optional(), onlyIf: onlyIf.optional() }),
    ),
    repeat: z.object({ at, each: fullPhrase, from: id, through: id, atMost: z.number().optional() }).optional(),
  });
}

function toSteps(told: (Reply["steps"][number] & { said: string[] })[], position: (id: string) => number): Step[] {
  const steps: Step[] = [];
  for (const { text, tools, by, onlyIf, said } of told) {
    const step: Step = { id: `s${steps.length + 1}`, text, reaches: by ? [] : [...new Set(tools)], said };
    if (by) step.by = by;
    if (onlyIf) {
      const key = slug(onlyIf.fact, MAX_FACT_WORDS).replaceAll("-", "_") || "applies";
      const isFound = steps.some((earlier) => earlier.finds?.some((fact) => fact.key === key));
      // With no earlier step to find it, the fact is left unfound, and the author is asked.
      const finder = steps[position(onlyIf.knownAfter)];
      if (finder && !isFound) finder.finds = [...(finder.finds ?? []), { key, type: "boolean", text: onlyIf.fact }];
      step.onlyIf = [{ fact: key, op: "=", value: true }];
    }
    steps.push(step);
  }
  return steps;
}

function toRepeat(
  { each, from, through, atMost, said }: NonNullable<Reply["repeat"]> & { said: string[] },
  position: (id: string) => number,
  language: Language,
): Repeat | undefined {
  const [first, last] = [position(from), position(through)];
  const written = figuresIn(said.join("\n"), language);
  const isTheirs = (most: number): boolean =>
    Number.isSafeInteger(most) && most > 0 && (written.length === 0 || written.includes(most));
  if (first < 0 || last < first || (atMost !== undefined && !isTheirs(atMost))) return undefined;
  return { each, from: `s${first + 1}`, through: `s${last + 1}`, atMost: atMost ?? DEFAULT_AT_MOST, said };
}
