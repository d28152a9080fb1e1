const BAR_WIDTH = 30;

export interface Progress {
  advance(): void;
  /** Clears the bar, so that what is printed next starts on a clean line. */
  end(): void;
}

/** A bar on stderr. Where it cannot be redrawn, or would be read aloud at each step, there is none. */
export function showProgress(label: string, total: number, alreadyDone = 0): Progress {
  const { stderr, env } = process;
  let isDrawn = stderr.isTTY && env.TERM !== "dumb" && env.INK_SCREEN_READER !== "true";
  let done = alreadyDone;
  const redraw = (line: string): void =>
    void (isDrawn && stderr.write(`\r${line.slice(0, stderr.columns - 1)}\u001b[K`));
  const draw = (): void => {
    const bar = "█".repeat(Math.round((BAR_WIDTH * done) / Math.max(1, total))).padEnd(BAR_WIDTH, "░");
    redraw(`${bar} ${done}/${total} ${label}`);
  };
  draw();
  return {
    advance() {
      done++;
      draw();
    },
    end() {
      redraw("");
      isDrawn = false;
    },
  };
}
