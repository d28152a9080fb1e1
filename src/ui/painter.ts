import type { Finished, Live } from "./frame.ts";
import type { Room } from "./lines.ts";

/** Puts a screen on the terminal. */
export interface Painter {
  /** Prints what has finished, and shows the live prompt under it. */
  paint(finished: Finished[], live: Live | undefined): void;
  /** Leaves the cursor visible, at the start of an empty line. */
  close(): void;
}

/** A terminal that does not know its size, such as a serial line, reports zero. */
export function windowSize(): Room {
  return { width: process.stdout.columns || 80, height: process.stdout.rows || 24 };
}
