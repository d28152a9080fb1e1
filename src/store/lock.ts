import { mkdirSync } from "node:fs";
import { join } from "node:path";
import lockfile from "proper-lockfile";
import { Problem } from "../problem.ts";
import type { Language } from "../wording/languages.ts";
import { speaker } from "../wording/wording.ts";
import { explained } from "./files.ts";

// The library's shortest. A killed process's lock is free within this, plus the second that it rounds up by.
const STALE_MS = 2000;
const WAIT = { retries: 17, factor: 1, minTimeout: 200 };

/** One terminal at a time on an interview. */
export class Lock {
  private isLost = false;
  private unlock?: () => void;

  constructor(
    readonly folder: string,
    private readonly language: Language,
    /** What to say when another terminal has it, if it is not an interview. */
    private readonly busyWords?: string,
  ) {}

  /** For a folder that no other process knows of yet. */
  takeNew(): this {
    this.unlock = explained(
      `Could not write in ${this.folder}`,
      "Mend the folder's permissions, then try again.",
      () => {
        mkdirSync(this.folder, { recursive: true });
        return lockfile.lockSync(this.folder, this.options());
      },
    );
    return this;
  }

  async take(): Promise<this> {
    try {
      await lockfile.lock(this.folder, { ...this.options(), retries: WAIT });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === "ELOCKED") throw this.busy();
      explained(`Could not write in ${this.folder}`, "Mend the folder's permissions, then try again.", () => {
        throw error;
      });
    }
    this.unlock = () => lockfile.unlockSync(this.folder, this.options());
    return this;
  }

  /** A process that was suspended can wake to find that another has taken over. */
  check(): void {
    if (this.isLost) throw this.busy();
  }

  release(): void {
    if (!this.isLost) this.unlock?.();
    this.unlock = undefined;
  }

  private options(): lockfile.LockOptions {
    const onCompromised = (): void => {
      this.isLost = true;
    };
    return { lockfilePath: join(this.folder, ".lock"), stale: STALE_MS, realpath: false, onCompromised };
  }

  private busy(): Problem {
    const say = speaker(this.language, "agents");
    return new Problem(this.busyWords ?? say("busy"), say("busy.next"));
  }
}
