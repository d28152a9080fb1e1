import { drawFrame, finishedLines } from "./frame.ts";
import { type Painter, windowSize } from "./painter.ts";
import { plainPainter } from "./plain-painter.ts";
import type { Screen } from "./screen.ts";
import { styled } from "./theme.ts";

const ERASE_ROW_ABOVE = "\u001b[1A\u001b[2K";
const HOLD_SCREEN = "\u001b[?2026h";
const RELEASE_SCREEN = "\u001b[?2026l";

/** Paints the screen as it is now, and gives the painter that takes over. */
export async function openPainter(screen: Screen): Promise<Painter> {
  const { stdout, env } = process;
  if (env.TERM === "dumb" || env.INK_SCREEN_READER === "true") return painted(plainPainter(), screen);
  // Ink takes as long to load as everything else together, so the first frame is printed ahead of it.
  const finished = screen.takeFinished().flatMap((each) => finishedLines(each, windowSize().width));
  const frame = screen.live ? drawFrame(screen.live, windowSize(), 0).lines : [];
  stdout.write([...finished, ...frame].map((line) => `${styled(line)}\n`).join(""));
  const { inkPainter } = await import("./ink-painter.tsx");
  stdout.write(HOLD_SCREEN + ERASE_ROW_ABOVE.repeat(frame.length));
  try {
    return painted(inkPainter(), screen);
  } finally {
    stdout.write(RELEASE_SCREEN);
  }
}

function painted(painter: Painter, screen: Screen): Painter {
  painter.paint(screen.takeFinished(), screen.live);
  return painter;
}
