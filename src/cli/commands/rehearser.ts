import { type Rehearser, rehearserFor } from "../../correcting/rehearser.ts";
import { EXIT, Problem } from "../../problem.ts";
import { openModel } from "../../spend/paid-model.ts";
import type { Agent } from "../../store/agents.ts";
import { speaker } from "../../wording/wording.ts";

export async function openRehearser({ id, spec }: Agent): Promise<Rehearser> {
  const modelFor = await openModel("agents");
  const say = speaker(spec.language, "rehearsal");
  if (!modelFor) throw new Problem(say("noModel"), say("noModel.next"), EXIT.unavailable);
  return rehearserFor(id, modelFor);
}

export function whereItGoes({ spec }: Agent, { model: { name, destination } }: Rehearser): string {
  return speaker(spec.language, "review")("where", {
    model: name,
    host: destination.host,
    local: String(destination.local),
  });
}
