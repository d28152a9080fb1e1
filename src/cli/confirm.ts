import { pick } from "../dialog/dialog.ts";
import { Problem } from "../problem.ts";
import type { Language } from "../wording/languages.ts";
import { speaker } from "../wording/wording.ts";
import { type CommonFlags, canPrompt } from "./output.ts";

/** The labels of the two answers. The one that is written first is shown first, so begin with the safe one. */
export type YesAndNo = Record<"yes" | "no", string>;

/** Asks at the terminal, which the caller has found to be there. */
export async function saysYes(
  language: Language,
  asking: { title: string; help?: string },
  labels: YesAndNo,
): Promise<boolean> {
  const { runDialog } = await import("../ui/run-dialog.ts");
  const options = Object.entries(labels).map(([value, label]) => ({ value, label }));
  return (await runDialog(() => pick({ ...asking, options }), language)) === "yes";
}

/** True with --yes or a yes at the terminal. */
export async function confirmed(
  flags: CommonFlags,
  language: Language,
  title: string,
  labels: YesAndNo,
): Promise<boolean> {
  if (flags.yes) return true;
  const say = speaker(language, "rehearsal");
  if (!canPrompt(flags)) throw new Problem(say("unconfirmed"), say("unconfirmed.next"));
  return saysYes(language, { title }, labels);
}
