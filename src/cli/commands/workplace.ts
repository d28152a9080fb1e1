import { notedCatalogue } from "../../catalogue/stored-changes.ts";
import { Toolbox } from "../../catalogue/toolbox.ts";
import { carryOn } from "../../live/carry-on.ts";
import type { OwnedRun } from "../../live/owned-run.ts";
import type { ModelFlags } from "../../model/choose.ts";
import type { Model } from "../../model/model.ts";
import { EXIT, Problem } from "../../problem.ts";
import type { Account } from "../../spend/ledger.ts";
import { openModel } from "../../spend/paid-model.ts";
import { ContentErased } from "../../store/content.ts";
import type { Pinned } from "../../store/stages.ts";
import { speaker } from "../../wording/wording.ts";
import type { CommonFlags } from "../output.ts";
import type { Attendant } from "./requester.ts";
import { narrator } from "./run-narrator.ts";

const SIGNALS = ["SIGINT", "SIGTERM"] as const;

export interface WorkFlags extends CommonFlags, ModelFlags {
  quiet?: boolean;
}

/** The tool servers and the model that a command's runs share. */
export class Workplace {
  readonly toolbox = new Toolbox(notedCatalogue());
  private readonly stopper = new AbortController();
  readonly signal = this.stopper.signal;
  private opened?: ReturnType<typeof openModel>;

  private constructor(private readonly flags: WorkFlags) {}

  static async use<T>(flags: WorkFlags, work: (place: Workplace) => Promise<T>): Promise<T> {
    const place = new Workplace(flags);
    try {
      return await work(place);
    } finally {
      await place.toolbox.close();
    }
  }

  async models({ spec }: Pinned): Promise<(account: Account) => Model> {
    this.opened ??= openModel("agents", this.flags);
    const models = await this.opened;
    if (models) return models;
    const say = speaker(spec.language, "running");
    throw new Problem(say("noModel"), say("noModel.next"), EXIT.unavailable);
  }

  /** Does nothing for a run that another process has. A first Ctrl+C lets a write finish, and a second does not. */
  async carryOn(run: OwnedRun | undefined, requester?: Attendant): Promise<void> {
    if (!run) return;
    const { flags, toolbox, signal } = this;
    const say = speaker(run.pinned.spec.language, "running");
    const account = { agent: run.row.agent, run: run.row.id };
    const stop = (): void => this.stopper.abort(new Problem(say("stopped"), "", EXIT.interrupted));
    for (const name of SIGNALS) process.once(name, stop);
    try {
      const model = async (): Promise<Model> => (await this.models(run.pinned))(account);
      // A requester is told what the agent says to them, and not how it goes about it.
      const isTold = !flags.json && !flags.quiet && !(requester && run.pinned.spec.trigger.kind === "conversation");
      const onProgress = isTold ? narrator(run) : (): void => {};
      await carryOn(run, { toolbox, signal, model, onProgress, requester, stay: requester?.stay });
    } catch (error) {
      if (!(error instanceof Problem) || error instanceof ContentErased) throw error;
      throw new Problem(error.message, `${error.next}\n${say("next.resume", account)}`.trim(), error.exitCode);
    } finally {
      for (const name of SIGNALS) process.off(name, stop);
    }
  }
}
