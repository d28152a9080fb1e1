import { ruleInWords } from "../../readback/rule.ts";
import type { RunEvent } from "../../runner/events.ts";
import { stepsOf } from "../../spec/elements.ts";
import type { Spec } from "../../spec/spec.ts";
import { speaker } from "../../wording/wording.ts";
import { stepInWords, tellerOf } from "../teller.ts";

/** In the author's words. `instructions` are the rules with no guard, of which a rehearsal cannot tell. */
export type Unexercised = Record<"steps" | "exceptions" | "rules" | "instructions", string[]>;

/** What an event shows to have been exercised. A rule is, when it held or blocked a call. */
export function exercisedBy(event: RunEvent): string[] {
  const step = `step ${event.step}`;
  if (event.kind === "stepFinished" || (event.kind === "result" && event.outcome !== "noData")) return [step];
  if (event.kind === "raised") return [step, `exception ${event.exception.step ?? ""} ${event.exception.index}`];
  if (event.kind !== "call") return [];
  return event.causes.flatMap((cause) => (cause.kind === "rule" ? `${cause.rule.list} ${cause.rule.index}` : []));
}

export function unexercised(spec: Spec, exercised: Set<string>): Unexercised {
  const teller = tellerOf(spec);
  const say = speaker(spec.language, "rehearsal");
  const exceptions = [...spec.steps, { id: "", exceptions: spec.exceptions }].flatMap(
    ({ id, exceptions = [] }, place) =>
      exceptions.flatMap(({ when }, index) => {
        const values = { number: id ? place + 1 : 0, when: teller.voice.clause(when) };
        return exercised.has(`exception ${id} ${index}`) ? [] : say("unseen.exception", values);
      }),
  );
  const rules = (guarded: boolean): string[] =>
    (["approvals", "never"] as const).flatMap((list) =>
      spec[list].flatMap((rule, index) =>
        !!rule.guard === guarded && !exercised.has(`${list} ${index}`) ? ruleInWords(teller.voice, list, rule) : [],
      ),
    );
  const steps = stepsOf(spec).flatMap(({ id }) => (exercised.has(`step ${id}`) ? [] : stepInWords(teller, id)));
  return { steps, exceptions, rules: rules(true), instructions: rules(false) };
}
