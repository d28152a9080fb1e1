import { isatty } from "node:tty";
import type { ViewSource } from "../dialog/view.ts";
import { speaker } from "../wording/wording.ts";
import { editElsewhere } from "./external-editor.ts";
import { listenToKeyboard } from "./keyboard.ts";
import type { Key } from "./keys.ts";
import { openPainter } from "./open-painter.ts";
import type { Painter } from "./painter.ts";
import { Screen } from "./screen.ts";
import { TextBox } from "./widgets/text-box.ts";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
/** How often unsent text is sent to be kept, if it has changed. */
const KEEP_TYPING_MS = 500;

type Ending = "done" | "interrupted";

/** Shows a source's views until it has no more, or the reader leaves. The caller checks that there is a terminal. */
export async function showViews(source: ViewSource): Promise<Ending> {
  const screen = new Screen(source);
  let painter: Painter | undefined;
  let opening: Promise<void> | undefined;
  let stopListening: (() => void) | undefined;
  let painting: NodeJS.Immediate | undefined;
  let isOver = false;
  let end: (ending: Ending | Promise<never>) => void;
  const ended = new Promise<Ending>((resolve) => {
    end = (ending) => {
      isOver = true;
      resolve(ending);
    };
  });
  const interrupt = (): void => end("interrupted");
  const fail = (error: unknown): void => end(Promise.reject(error));

  /** Whatever goes wrong, the terminal is restored before the caller hears of it. */
  function guarded(action: () => void): void {
    try {
      if (!isOver) action();
    } catch (error) {
      fail(error);
    }
  }

  function change(action: () => void): void {
    guarded(() => {
      action();
      if (!screen.live) return end("done");
      clearImmediate(painting);
      painting = setImmediate(guarded, () => painter?.paint(screen.takeFinished(), screen.live));
    });
  }

  function takeTerminal(): void {
    stopListening = listenToKeyboard(onKey);
    opening = openPainter(screen).then((opened) => {
      painter = opened;
    }, fail);
  }

  function releaseTerminal(): void {
    painter?.close();
    stopListening?.();
    painter = undefined;
  }

  function onKey(key: Key): void {
    if (key.name === "interrupt") interrupt();
    else if (key.name === "openEditor") opening?.then(() => change(openEditor));
    else change(() => screen.press(key));
  }

  function openEditor(): void {
    const { view, widget } = screen.live ?? {};
    if (!painter || !view || !(widget instanceof TextBox) || !widget.opensElsewhere()) return;
    screen.sendTyping();
    releaseTerminal();
    const text = editElsewhere(widget.text);
    if (text === undefined) widget.warning = speaker(view.language, "screen")("editorFailed");
    else widget.replaceText(text);
    takeTerminal();
  }

  for (const signal of SIGNALS) process.on(signal, interrupt);
  process.stdin.on("end", interrupt).on("error", interrupt);
  const unsubscribe = source.subscribe(() => change(() => screen.refresh()));
  const keeping = setInterval(() => {
    guarded(() => screen.sendTyping());
    if (screen.givesUpWaiting()) change(() => screen.refresh());
  }, KEEP_TYPING_MS);
  change(() => screen.refresh());
  guarded(takeTerminal);
  try {
    const ending = await ended;
    screen.leave();
    await opening;
    painter?.paint(screen.takeFinished(), undefined);
    return ending;
  } finally {
    unsubscribe();
    clearInterval(keeping);
    await opening;
    releaseTerminal();
    process.stdin.off("end", interrupt).off("error", interrupt);
    for (const signal of SIGNALS) process.off(signal, interrupt);
    if (!isatty(0)) process.once("exit", hangUp);
  }
}

/** Node aborts when it exits and cannot restore a terminal that has been closed. The signal ends it cleanly. */
function hangUp(): void {
  process.removeAllListeners("SIGHUP").kill(process.pid, "SIGHUP");
}
