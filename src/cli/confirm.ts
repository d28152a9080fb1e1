import { choose } from "../form/asking.ts";
import { Problem } from "../problem.ts";
import type { Language } from "../wording/languages.ts";
import { speaker } from "../wording/wording.ts";
import { type CommonFlags, canPrompt } from "./output.ts";

/** True with --yes or a yes at the terminal. `answers` are in the order shown, so put the safe one first. */
export async function confirmed(
  flags: CommonFlags,
  language: Language,
  title: string,
  answers: { value: boolean; label: string }[],
): Promise<boolean> {
  if (flags.yes) return true;
  const say = speaker(language, "rehearsal");
  if (!canPrompt(flags)) throw new Problem(say("unconfirmed"), say("unconfirmed.next"));
  const { runDialog } = await import("../ui/run-dialog.ts");
  return runDialog(() => choose({ title }, answers), language);
}
