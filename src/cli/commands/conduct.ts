import type { Keeper } from "../../authoring/keeper.ts";
import type { Context } from "../../interview/context.ts";
import { createInterview } from "../../interview/drive.ts";
import { usesForm } from "../../interview/interview.ts";
import type { Situation } from "../../interview/stage.ts";
import { viewSource } from "../../interview/view.ts";
import { EXIT, Problem } from "../../problem.ts";
import { lazyTranslator } from "../../translate/lazy.ts";
import { showViews } from "../../ui/show.tsx";
import { speaker } from "../../wording/wording.ts";
import type { AuthoringFlags } from "./authoring.ts";

/** Runs an interview at the terminal, with every change on disk at once. `onEnd` is called however it ends. */
export async function conduct(
  situation: Situation,
  openKeeper: () => Promise<Keeper>,
  flags: AuthoringFlags,
  onEnd?: (context: Context) => void,
): Promise<void> {
  const { interview, model } = situation;
  const needsAllNow = usesForm(interview) || interview.asking[0] !== "trigger" || interview.name !== undefined;
  const later = needsAllNow ? await import("../../interview/later.ts") : undefined;
  const stop = new AbortController();
  const translator = lazyTranslator(model, interview.known, stop.signal);
  const actor = createInterview({ ...situation, translator, readAhead: true, later });
  let keeper: Keeper | undefined;
  let fault: unknown;

  function save(): void {
    const { status, context } = actor.getSnapshot();
    // Merely looking at an agent leaves nothing to resume.
    const begun = context.choices.length > 0 || context.interview.unsent !== interview.unsent;
    if (fault || (status === "active" && !begun && context.interview.known === interview.known)) return;
    try {
      keeper?.save(context, status === "active" || !!context.error);
    } catch (error) {
      fail(error);
    }
  }

  function fail(error: unknown): void {
    fault ??= error;
    if (actor.getSnapshot().status === "active") actor.send({ type: "crashed", error });
  }

  actor.subscribe({ next: save, error: fail });
  actor.start();
  const showing = showViews(viewSource(actor));
  // The store loads behind the first frame.
  const opening = new Promise(setImmediate).then(openKeeper).then((opened) => {
    keeper = opened;
    save();
  }, fail);
  try {
    const ending = await showing;
    await opening;
    const snapshot = actor.getSnapshot();
    const { context } = snapshot;
    if (fault ?? context.error) throw fault ?? context.error;
    onEnd?.(context);
    if (ending === "interrupted" && snapshot.status === "active") throw interruption(context, flags, keeper);
    const { conclude } = await import("./outcome.ts");
    conclude(context, keeper?.agent as string, snapshot.matches("approved"), flags);
    if (snapshot.matches("approved"))
      await (await import("./offer-battery.ts")).offerBattery(keeper?.agent as string, flags);
  } finally {
    actor.stop();
    stop.abort();
    keeper?.release();
  }
}

function interruption({ interview }: Context, flags: AuthoringFlags, keeper?: Keeper): Problem {
  const say = speaker(interview.language, "agents");
  if (!keeper?.hasSaved) return new Problem(say("stopped.nothing"), say("stopped.nothingNext"), EXIT.interrupted);
  const given = { provider: flags.provider, model: flags.model, "base-url": flags.baseUrl };
  const command = [
    "sayback",
    ...Object.entries(given).flatMap(([flag, value]) => (value ? [`--${flag} ${value}`] : [])),
  ];
  return new Problem(say("stopped"), say("stopped.next", { command: command.join(" ") }), EXIT.interrupted);
}
