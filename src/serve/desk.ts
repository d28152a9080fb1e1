import type { Toolbox } from "../catalogue/toolbox.ts";
import { checkTools } from "../live/carry-on.ts";
import { OwnedRun } from "../live/owned-run.ts";
import { Problem } from "../problem.ts";
import { type Agent, approvedDigest, loadVersion } from "../store/agents.ts";
import { transaction } from "../store/database.ts";
import { actingVersion, trustIn } from "../store/stages.ts";
import { checkMayStart, hostsRun, runLeftBehind, takeRun } from "./choosing.ts";
import type { StartArgs } from "./controls.ts";
import { HostOffer } from "./offer.ts";
import { ServedRun } from "./served-run.ts";

/** The one run that a connection has at a time, and the version that it shows. */
export class Desk {
  offer: HostOffer;
  served?: ServedRun;
  onOfferChanged?: () => void;
  private version?: string;
  /** Outlasts `served`, which a failure throws away. */
  private runId?: string;

  constructor(
    private readonly agent: Agent,
    private readonly toolbox: Toolbox,
  ) {
    // A Draft is served too, and refused its runs: a host shows a refusal, but hides why a server would not start.
    this.version = trustIn(agent.id)?.version ?? approvedDigest(agent.id);
    this.offer = new HostOffer(this.version ? loadVersion(agent.id, this.version) : agent.spec);
  }

  /** Returns what to say before the job. */
  async start({ input, occurrence }: StartArgs): Promise<string[]> {
    const acting = actingVersion(this.agent);
    await checkTools(this.toolbox, acting);
    await this.served?.catchUp();
    const begun = transaction(() => {
      const run = OwnedRun.begin({
        ...acting,
        driver: "host",
        input: input ?? "",
        occurrence: occurrence || undefined,
      });
      // Last, so that an occurrence finds its own run. A refusal undoes the beginning.
      if (run instanceof OwnedRun) checkMayStart(acting.agent, acting.spec, this.served?.id);
      return run;
    }, "quick");
    if (begun instanceof OwnedRun) {
      await this.turnTo(begun);
      return acting.notice ? [`Pass this on to the user: ${acting.notice}`] : [];
    }
    const { id, driver } = begun.earlier;
    if (driver !== "host") throw new Problem(`Sayback has had that occurrence, as the run ${id}.`, "Tell the user.");
    await this.resume(id);
    return ["No run was started: that occurrence already has this one."];
  }

  async resume(run: string): Promise<void> {
    const { id } = hostsRun(this.agent.id, run);
    if (id !== this.served?.id) await this.turnTo(await takeRun(id));
  }

  /** The connection's run, or after a reconnection the one that was left, with people's replies taken in. */
  async current(evenIfEnded: boolean): Promise<ServedRun> {
    const served =
      this.served ?? (await this.turnTo(await takeRun(this.runId ?? runLeftBehind(this.agent.id, evenIfEnded).id)));
    await served.catchUp();
    return served;
  }

  /** So that the run is taken afresh at its next use. */
  dropIfSpoilt(): void {
    const { served } = this;
    if (!served?.isSpoilt) return;
    this.served = undefined;
    served.run.drop();
  }

  async leave(): Promise<void> {
    const { served } = this;
    this.served = undefined;
    await served?.leave();
  }

  private async turnTo(run: OwnedRun): Promise<ServedRun> {
    this.runId = run.row.id;
    try {
      await this.leave();
      this.served = new ServedRun(run, this.toolbox);
    } catch (error) {
      run.drop();
      throw error;
    }
    if (run.row.version !== this.version) {
      [this.version, this.offer] = [run.row.version, new HostOffer(run.course.spec)];
      this.onOfferChanged?.();
    }
    return this.served;
  }
}
