import { isatty } from "node:tty";
import type { ViewSource } from "../dialog/view.ts";
import { speaker } from "../wording/wording.ts";
import { editElsewhere } from "./external-editor.ts";
import { inkPainter } from "./ink-painter.tsx";
import { listenToKeyboard } from "./keyboard.ts";
import type { Key } from "./keys.ts";
import type { Painter } from "./painter.ts";
import { plainPainter } from "./plain-painter.ts";
import { Screen } from "./screen.ts";
import { TextBox } from "./widgets/text-box.ts";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
/** How often unsent text is sent to be kept, if it has changed. */
const KEEP_TYPING_MS = 500;

type Ending = "done" | "interrupted";

/** Shows a source's views until it has no more, or the reader leaves. The caller checks that there is a terminal. */
export async function showViews(source: ViewSource): Promise<Ending> {
  const screen = new Screen(source);
  let terminal = takeTerminal(onKey);
  let isOver = false;
  let painting: NodeJS.Immediate | undefined;
  let end: (ending: Ending | Promise<never>) => void;
  const ended = new Promise<Ending>((resolve) => {
    end = (ending) => {
      isOver = true;
      resolve(ending);
    };
  });
  const interrupt = (): void => end("interrupted");

  /** Whatever goes wrong, the terminal is restored before the caller hears of it. */
  function guarded(action: () => void): void {
    try {
      if (!isOver) action();
    } catch (error) {
      end(Promise.reject(error));
    }
  }

  function change(action: () => void): void {
    guarded(() => {
      action();
      if (!screen.live) return end("done");
      clearImmediate(painting);
      painting = setImmediate(guarded, () => terminal.paint(screen.takeFinished(), screen.live));
    });
  }

  function onKey(key: Key): void {
    if (key.name === "interrupt") interrupt();
    else change(() => (key.name === "openEditor" ? openEditor() : screen.press(key)));
  }

  function openEditor(): void {
    const { view, widget } = screen.live ?? {};
    if (!view || !(widget instanceof TextBox) || !widget.opensElsewhere()) return;
    screen.sendTyping();
    terminal.close();
    const text = editElsewhere(widget.text);
    terminal = takeTerminal(onKey);
    if (text === undefined) widget.warning = speaker(view.language, "screen")("editorFailed");
    else widget.replaceText(text);
  }

  for (const signal of SIGNALS) process.on(signal, interrupt);
  process.stdin.on("end", interrupt).on("error", interrupt);
  const unsubscribe = source.subscribe(() => change(() => screen.refresh()));
  const keeping = setInterval(() => {
    guarded(() => screen.sendTyping());
    if (screen.givesUpWaiting()) change(() => screen.refresh());
  }, KEEP_TYPING_MS);
  change(() => screen.refresh());
  try {
    const ending = await ended;
    screen.leave();
    terminal.paint(screen.takeFinished(), undefined);
    return ending;
  } finally {
    unsubscribe();
    clearInterval(keeping);
    terminal.close();
    process.stdin.off("end", interrupt).off("error", interrupt);
    for (const signal of SIGNALS) process.off(signal, interrupt);
    // Node aborts when it exits and cannot restore a terminal that has been closed. The signal ends it cleanly.
    if (!isatty(0)) process.once("exit", () => process.removeAllListeners("SIGHUP").kill(process.pid, "SIGHUP"));
  }
}

function takeTerminal(onKey: (key: Key) => void): Painter {
  const isDumb = process.env.TERM === "dumb";
  // On Windows, Node 20 never sees the marks that a terminal puts around a paste.
  const stopListening = listenToKeyboard(onKey, !isDumb && process.platform !== "win32");
  const painter = isDumb || process.env.INK_SCREEN_READER === "true" ? plainPainter() : inkPainter();
  return {
    paint: painter.paint,
    close() {
      painter.close();
      stopListening();
    },
  };
}
