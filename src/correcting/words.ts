import { callInWords, tellerOf } from "../rehearsal/teller.ts";
import { stepIndex, stepsOf } from "../spec/elements.ts";
import type { Spec } from "../spec/spec.ts";
import { oneLine } from "../text/printable.ts";
import { speaker } from "../wording/wording.ts";
import type { Faults } from "./check.ts";
import type { Expectation } from "./expectation.ts";

/** What should happen, as a sentence. */
export function expectationInWords(spec: Spec, expected: Expectation): string {
  const say = speaker(spec.language, "review");
  const teller = tellerOf(spec);
  const { voice } = teller;
  const named = (tool: string): string => voice.tools([tool], "or");
  switch (expected.kind) {
    case "calls":
      return say("should.calls", {
        call: callInWords(teller, expected.tool, expected.args),
        held: String(expected.held),
      });
    case "neverCalls":
    case "blocked":
      return say(`should.${expected.kind}`, { call: callInWords(teller, expected.tool, expected.args) });
    case "asks": {
      if (expected.tool) return say("should.asksBefore", { call: callInWords(teller, expected.tool, expected.args) });
      return say("should.asks", { number: stepIndex(stepsOf(spec), expected.step) + 1 });
    }
    case "raises":
      return say("should.raises", { when: voice.clause(expected.when) });
    case "order":
      return say("should.order", { first: named(expected.first), tool: named(expected.tool) });
    default:
      return say(`should.${expected.kind}`);
  }
}

export function faultsInWords(spec: Spec, { orphans, unmet, hitch }: Faults): string[] {
  const say = speaker(spec.language, "review");
  const tool = hitch?.cause === "lacking" ? tellerOf(spec).voice.tools([hitch.tool], "or") : "";
  return [
    ...orphans.map(({ stepText }) => say("fault.orphan", { step: oneLine(stepText) })),
    ...new Set(unmet.map((it) => expectationInWords(spec, it))),
    ...(hitch ? [hitch.cause === "model" ? hitch.why : say(`fault.${hitch.cause}`, { tool })] : []),
  ];
}
