import * as z from "zod";
import instructions from "../../../prompts/exceptions.md?raw";
import { type Exception, OUTCOMES, type Outcome, type Step } from "../../spec/spec.ts";
import type { Tool } from "../../spec/tool.ts";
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
  stepLine,
} from "../pass.ts";
import { toolLine } from "../tool-text.ts";
import { spansSchema, Transcript } from "../transcript.ts";

export interface Anchored {
  /** Each with its own exceptions. */
  steps: Step[];
  exceptions: Exception[];
  unanchored: Exception[];
}

interface Told {
  at: number[][];
  when: string;
  step: string;
  then: Outcome;
  to?: string;
  skipTo?: string;
  text?: string;
  tools?: string[];
}

const ANY_STEP = "any";
const UNCLEAR = "unclear";

export function exceptionsPass(input: PassInput, steps: Step[], tools: Tool[]): Pass<{ exceptions: Told[] }, Anchored> {
  const transcript = new Transcript(input.answers);
  const ids = steps.map((step) => step.id);
  const told = z.object({
    at: spansSchema,
    when: fullPhrase,
    step: oneOf([...ids, ANY_STEP, UNCLEAR]),
    then: oneOf(OUTCOMES),
    to: phrase.optional(),
    skipTo: oneOf(ids).optional(),
    text: phrase.optional(),
    tools: z.array(oneOf(tools.map(({ name }) => name))).optional(),
  });
  const context = sections({ Tools: tools.map(toolLine), Steps: steps.map(stepLine) });
  return {
    name: "exceptions",
    system: citingSystem(instructions, input.language),
    prompt: [...context, transcript.render(), ...missedSection(input.missed)].join("\n\n"),
    shape: z.object({ exceptions: z.array(told) }),
    maxTokens: replyBudget(transcript),
    read(reply) {
      const found = transcript.cited(reply.exceptions).map((item) => {
        const skipsNowhere = item.then === "skip" && ids.indexOf(item.skipTo ?? "") <= ids.indexOf(item.step);
        return { anchor: skipsNowhere ? UNCLEAR : item.step, exception: toException(item) };
      });
      const at = (anchor: string): Exception[] => found.filter((it) => it.anchor === anchor).map((it) => it.exception);
      return {
        steps: steps.map((step) => (at(step.id).length > 0 ? { ...step, exceptions: at(step.id) } : step)),
        exceptions: at(ANY_STEP),
        unanchored: at(UNCLEAR),
      };
    },
  };
}

function toException({ when, then, to, skipTo, text, tools, said }: Told & { said: string[] }): Exception {
  const targets: Partial<Record<Outcome, string>> = { handover: to, ask: to, skip: skipTo };
  const reaches = tools?.length ? [...new Set(tools)] : undefined;
  return { when, then, to: targets[then] || undefined, text: text || undefined, reaches, said };
}
