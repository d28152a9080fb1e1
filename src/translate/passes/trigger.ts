import * as z from "zod";
import instructions from "../../../prompts/trigger.md?raw";
import { ModelFailure } from "../../model/model.ts";
import { isCron, isTimezone } from "../../spec/schedule.ts";
import { TRIGGER_KINDS, type Trigger } from "../../spec/spec.ts";
import { citingSystem, fullPhrase, missedSection, oneOf, type Pass, type PassInput, phrase } from "../pass.ts";
import { spansSchema, Transcript } from "../transcript.ts";

const shape = z.object({
  at: spansSchema,
  kind: oneOf(TRIGGER_KINDS),
  text: fullPhrase,
  cron: phrase.optional(),
  timezone: phrase.optional(),
});

export function triggerPass(input: PassInput, machineTimezone: string): Pass<z.infer<typeof shape>, Trigger> {
  const transcript = new Transcript(input.answers);
  return {
    name: "trigger",
    system: citingSystem(instructions, input.language),
    prompt: [transcript.render(), ...missedSection(input.missed)].join("\n\n"),
    shape,
    maxTokens: 300,
    read({ at, kind, text, cron, timezone }) {
      const said = transcript.quotes(at);
      if (!said) throw new ModelFailure("invalid");
      if (kind !== "schedule") return { kind, text, said };
      if ((cron && !isCron(cron)) || (timezone && !isTimezone(timezone))) throw new ModelFailure("invalid");
      return { kind, cron: cron || undefined, timezone: timezone || machineTimezone, text, said };
    },
  };
}
