import type { Opened } from "../../authoring/opening.ts";
import type { Proposal } from "../../correcting/change.ts";
import { correctionPass } from "../../correcting/pass.ts";
import type { Rehearser } from "../../correcting/rehearser.ts";
import { Review, type Seen, saveRetake } from "../../correcting/review.ts";
import type { Shown } from "../../correcting/showing.ts";
import { explainFailure } from "../../model/failure-words.ts";
import { isRefusal, type Model, ModelFailure } from "../../model/model.ts";
import { EXIT, Problem } from "../../problem.ts";
import { type Agent, loadAgent } from "../../store/agents.ts";
import { keptContent, writeContent } from "../../store/content.ts";
import type { Simulation } from "../../store/simulations.ts";
import { Asker } from "../../translate/ask.ts";
import type { KnownReplies } from "../../translate/translation.ts";
import { type Say, speaker } from "../../wording/wording.ts";
import { showProgress } from "../progress.ts";
import { typed } from "../reading.ts";
import { tell } from "./simulate-source.ts";

/** One sitting of `sayback review`, at a terminal or from flags. */
export class Reviewing {
  review: Review;
  readonly say: Say<"review">;

  constructor(
    public agent: Agent,
    simulation: Simulation,
  ) {
    this.review = new Review(simulation, agent.spec);
    this.say = speaker(agent.spec.language, "review");
  }

  /** The reply is kept with the case, so that what a later --yes keeps is what was shown. */
  async read(model: Model, { spec, situation }: Opened, seen: Seen, words: string, step?: string): Promise<Proposal> {
    const asker = new Asker({ model, known: keptContent<KnownReplies>(seen.place, "readings") });
    try {
      const proposal = await asker.round()(correctionPass(spec, situation.catalogue ?? [], words, step));
      writeContent(seen.place, "readings", asker.known);
      return proposal;
    } catch (error) {
      throw this.explained(error, model, this.say("unread.next"));
    }
  }

  /** The test goes first: if the job then cannot be saved, the author's correction is not lost. */
  keep(seen: Seen, { keeper, unfinished }: Opened, { correction, changed }: Shown, andChange: boolean): void {
    this.review.markCorrected(seen, correction);
    if (!changed || !andChange) return;
    keeper.save(changed, unfinished);
    this.agent = loadAgent(this.agent.file);
    this.review = new Review(this.review.simulation, this.agent.spec);
  }

  /** Rehearses cases again under the draft. Those that were right and go the same way stay right. */
  async retake(cases: Seen[], rehearser: Rehearser): Promise<void> {
    const { review, say } = this;
    const progress = showProgress(say("retake.progress"), cases.length);
    const retakes = cases.map(async ({ case: one, place }) => {
      saveRetake(place, review.version, await rehearser.run(review.draft, one, place));
      progress.advance();
    });
    const failed = (await Promise.allSettled(retakes)).find((it) => it.status === "rejected");
    progress.end();
    const same = review.carryOver(cases.map(({ number }) => number));
    if (failed) throw this.explained(failed.reason, rehearser.model, say("next.more", typed(this.agent)));
    tell(say("retake.done", { count: cases.length, same }));
  }

  private explained(error: unknown, model: Model, next: string): unknown {
    if (!(error instanceof ModelFailure)) return error;
    const why = explainFailure(error, model, this.agent.spec.language);
    return new Problem(why, next, isRefusal(error) ? EXIT.overCeiling : EXIT.unavailable);
  }
}
