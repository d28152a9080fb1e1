import * as z from "zod";
import instructions from "../../../prompts/closing.md?raw";
import type { Closing } from "../../spec/spec.ts";
import { citingSystem, missedSection, type Pass, type PassInput, phrase } from "../pass.ts";
import { spansSchema, Transcript } from "../transcript.ts";

const shape = z.object({ at: spansSchema.optional(), text: phrase.optional() });

export function closingPass(input: PassInput): Pass<z.infer<typeof shape>, Closing | undefined> {
  const transcript = new Transcript(input.answers);
  return {
    name: "closing",
    system: citingSystem(instructions, input.language),
    prompt: [transcript.render(), ...missedSection(input.missed)].join("\n\n"),
    shape,
    maxTokens: 300,
    read({ at, text }) {
      const said = at && transcript.quotes(at);
      return said && text ? { text, said } : undefined;
    },
  };
}
