import { Box, render, Static, Text, useCursor } from "ink";
import { memo, type ReactNode } from "react";
import { drawFrame, finishedLines, type Live } from "./frame.ts";
import { type Drawing, type Line, textOf } from "./lines.ts";
import { type Painter, windowSize } from "./painter.ts";
import { styleOf } from "./theme.ts";
import { widthOf } from "./wrap.ts";

const SPINNER_MS = 150;

const Row = memo(
  ({ line }: { line: Line }): ReactNode => (
    <Text wrap="truncate">
      {line.length === 0 && " "}
      {line.map(({ text, tone }, index) => (
        <Text key={index} {...styleOf(tone)}>
          {text}
        </Text>
      ))}
    </Text>
  ),
  (before, after) => JSON.stringify(before.line) === JSON.stringify(after.line),
);

function Terminal({ printed, frame }: { printed: Line[]; frame: Drawing }): ReactNode {
  useCursor().setCursorPosition(frame.cursor && { x: frame.cursor.column, y: frame.cursor.row });
  const row = (line: Line, index: number): ReactNode => <Row key={index} line={line} />;
  return (
    <>
      <Static items={printed}>{row}</Static>
      <Box flexDirection="column">{frame.lines.map(row)}</Box>
    </>
  );
}

export function inkPainter(): Painter {
  const { stdout } = process;
  const ink = render(null, {
    // Ink would otherwise draw only the last frame wherever CI is set, and hold a keystroke for up to 33 ms.
    interactive: true,
    maxFps: 1000,
    incrementalRendering: true,
    exitOnCtrlC: false,
    patchConsole: false,
  });
  let printed: Line[] = [];
  let frame: Drawing = { lines: [] };
  let live: Live | undefined;
  let spinner: NodeJS.Timeout | undefined;

  function draw(): void {
    frame = live ? drawFrame(live, windowSize(), Math.floor(performance.now() / SPINNER_MS)) : { lines: [] };
    ink.rerender(<Terminal printed={printed} frame={frame} />);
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
    ink.clear();
    draw();
  }

  stdout.prependListener("resize", redrawResized);
  return {
    paint(finished, now) {
      // Ink erases a frame that has a cursor in a way that tmux, on its top row, answers by copying it to the scrollback.
      if (finished.length > 0) ink.rerender(<Terminal printed={printed} frame={{ lines: frame.lines }} />);
      if (finished.length > 0)
        printed = [...printed, ...finished.flatMap((each) => finishedLines(each, windowSize().width))];
      live = now;
      draw();
    },
    close() {
      stdout.off("resize", redrawResized);
      live = undefined;
      draw();
      ink.clear();
      ink.unmount();
    },
  };
}
