import { Box, type Instance, type RenderOptions, render, Static, Text, useCursor } from "ink";
import type { ReactNode } from "react";
import { drawFrame, finishedLines, type Live } from "./frame.ts";
import { type Drawing, type Line, textOf } from "./lines.ts";
import { type Painter, windowSize } from "./painter.ts";
import { styled } from "./theme.ts";
import { widthOf } from "./wrap.ts";

const SPINNER_MS = 150;
const OPTIONS: RenderOptions = {
  // Ink would otherwise draw only the last frame wherever CI is set, and hold a keystroke for up to 33 ms.
  interactive: true,
  maxFps: 1000,
  incrementalRendering: true,
  exitOnCtrlC: false,
  patchConsole: false,
};

function row(line: Line, index: number): ReactNode {
  return (
    <Text key={index} wrap="truncate">
      {styled(line) || " "}
    </Text>
  );
}

function Terminal({ printed, frame }: { printed: Line[]; frame: Drawing }): ReactNode {
  useCursor().setCursorPosition(frame.cursor && { x: frame.cursor.column, y: frame.cursor.row });
  return (
    <>
      <Static items={printed}>{row}</Static>
      <Box flexDirection="column">{frame.lines.map(row)}</Box>
    </>
  );
}

export function inkPainter(): Painter {
  const { stdout } = process;
  let ink: Instance | undefined;
  let printed: Line[] = [];
  let frame: Drawing = { lines: [] };
  let live: Live | undefined;
  let spinner: NodeJS.Timeout | undefined;

  function draw(): void {
    frame = live ? drawFrame(live, windowSize(), Math.floor(performance.now() / SPINNER_MS)) : { lines: [] };
    const tree = <Terminal printed={printed} frame={frame} />;
    if (ink) ink.rerender(tree);
    else ink = render(tree, OPTIONS);
    clearTimeout(spinner);
    if (live?.view.prompt.kind === "wait") spinner = setTimeout(draw, SPINNER_MS);
  }

  /** A narrowed terminal folds the old frame onto more rows than Ink knows to erase. */
  function redrawResized(): void {
    const { width } = windowSize();
    const folds = (columns: number): number => Math.max(0, Math.ceil(columns / width) - 1);
    const above = frame.lines.slice(0, frame.cursor?.row).map((line) => folds(widthOf(textOf(line).trimEnd())));
    const extra = above.reduce((sum, rows) => sum + rows, folds(frame.cursor?.column ?? 0));
    stdout.moveCursor(0, -extra);
    stdout.clearScreenDown();
    ink?.clear();
    draw();
  }

  stdout.prependListener("resize", redrawResized);
  return {
    paint(finished, now) {
      if (finished.length > 0) {
        // Ink erases a frame with a cursor in a way that makes tmux copy it to the scrollback, if it is at the top.
        ink?.rerender(<Terminal printed={printed} frame={{ lines: frame.lines }} />);
        printed = [...printed, ...finished.flatMap((each) => finishedLines(each, windowSize().width))];
      }
      live = now;
      draw();
    },
    close() {
      stdout.off("resize", redrawResized);
      live = undefined;
      draw();
      ink?.clear();
      ink?.unmount();
    },
  };
}
