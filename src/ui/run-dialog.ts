import type { Dialog } from "../dialog/dialog.ts";
import { DialogSource } from "../dialog/dialog-source.ts";
import { EXIT, Problem } from "../problem.ts";
import type { Language } from "../wording/languages.ts";
import { speaker } from "../wording/wording.ts";
import { showViews } from "./show.tsx";

/** Asks a dialog's prompts at the terminal. `start` is called again after every reply, so it must have no effects. */
export async function runDialog<Result>(start: () => Dialog<Result>, language: Language): Promise<Result> {
  const source = new DialogSource(start, language);
  await showViews(source);
  if (source.state.done) return source.state.result;
  const say = speaker(language, "screen");
  throw new Problem(say("stopped"), say("stoppedNext"), EXIT.interrupted);
}
