import type { Dialog } from "../dialog/dialog.ts";
import { allExceptions } from "../spec/elements.ts";
import { type Job, REQUESTER } from "../spec/spec.ts";
import { capitalised } from "../text/letters.ts";
import { askPhrase, choose, wording } from "./asking.ts";
import type { FormContext } from "./context.ts";

/** Somebody already named, or a new name. `orRequester` also offers whoever the agent is dealing with. */
export function* askPerson(
  asking: { title: string; help?: string },
  context: FormContext,
  orRequester = false,
): Dialog<string> {
  const say = wording(context);
  const known = peopleIn(context.job);
  const chosen = yield* choose<string | undefined>(asking, [
    ...known.map((name) => ({ value: name, label: capitalised(name) })),
    { value: undefined, label: say(known.length ? "person.other" : "person.named") },
    ...(orRequester ? [{ value: REQUESTER, label: say("person.requester") }] : []),
  ]);
  if (chosen) return chosen;
  const name = yield* askPhrase({ ...asking, example: say("person.example") }, context);
  return name.replace(/\.$/, "");
}

function peopleIn(job: Job): string[] {
  const names = [
    ...job.approvals.map((rule) => rule.approver),
    ...allExceptions(job).map(({ then, to }) => (then === "skip" ? undefined : to)),
    ...job.steps.map((step) => step.by),
  ];
  return [...new Set(names)].filter((name): name is string => !!name && name !== REQUESTER);
}
