import { emitKeypressEvents, type Interface, type Key as Keypress } from "node:readline";
import { PassThrough } from "node:stream";
import { MAX_ANSWER_LENGTH } from "../spec/answers.ts";
import { type Key, keysOf } from "./keys.ts";

const PASTE_START = "\u001b[200~";
const PASTE_END = "\u001b[201~";
/** Enough of a paste to tell that it is too long, even once its line breaks are normalised. */
const MAX_PASTE_KEPT = MAX_ANSWER_LENGTH * 4;
/** Nobody types this much between two reads, however busy the machine. */
const MAX_TYPED_AT_ONCE = 120;
const QUIET_MS = 40;

/**
 * Reads the terminal until the function returned is called. Ink's hooks are not used for this: they leave
 * "ok\r" as one key, and scan a paste again from its start on every read, which takes seconds for a large one.
 */
export function listenToKeyboard(onKey: (key: Key) => void): () => void {
  const { stdin, stdout } = process;
  // On Windows, Node 20 does not pass on the marks that a terminal puts around a paste.
  const marksPastes = process.env.TERM !== "dumb" && process.platform !== "win32";
  const typed = new PassThrough();
  emitKeypressEvents(typed, { escapeCodeTimeout: QUIET_MS } as unknown as Interface);
  typed.on("keypress", (_: unknown, keypress: Keypress) => keysOf(keypress).forEach(onKey));

  let paste: string | undefined;
  let carried = "";
  let burst = "";
  let quiet: NodeJS.Timeout | undefined;
  let isFirstRead = true;

  function read(chunk: string): void {
    clearTimeout(quiet);
    // What was typed before raw mode began has had its Enter turned into a line feed.
    let rest = carried + (isFirstRead ? chunk.replace(/(?<=[^\r])\n$/, "\r") : chunk);
    isFirstRead = false;
    for (;;) {
      const marker = paste === undefined ? PASTE_START : PASTE_END;
      const at = rest.indexOf(marker);
      const end = at < 0 ? rest.length - partialMarkerLength(rest, marker) : at;
      if (paste === undefined) readUnmarked(rest.slice(0, end));
      else if (paste.length < MAX_PASTE_KEPT) paste += rest.slice(0, end);
      carried = at < 0 ? rest.slice(end) : "";
      if (at < 0) break;
      if (paste === undefined) endBurst();
      else onKey({ name: "paste", text: paste });
      paste = paste === undefined ? "" : undefined;
      rest = rest.slice(at + marker.length);
    }
    if (paste === undefined && (burst || carried)) quiet = setTimeout(() => setImmediate(settle, quiet), QUIET_MS);
  }

  function readUnmarked(text: string): void {
    const mayBePaste = text.length > (marksPastes ? MAX_TYPED_AT_ONCE : 1) && !text.startsWith("\u001b");
    if (!burst && !mayBePaste) type(text);
    else if (burst.length < MAX_PASTE_KEPT) burst += text;
  }

  /** Runs after the next read, so that a stalled process does not mistake its own delay for a pause. */
  function settle(timer: NodeJS.Timeout | undefined): void {
    if (timer !== quiet || paste !== undefined) return;
    endBurst();
    type(carried);
    carried = "";
  }

  function endBurst(): void {
    const text = burst;
    burst = "";
    if (text.length > MAX_ANSWER_LENGTH || /[\r\n][^\r\n]/.test(text)) onKey({ name: "paste", text });
    else type(text);
  }

  function type(text: string): void {
    if (text) typed.write(text.replaceAll("\r\n", "\r"));
  }

  stdin.setRawMode(true).setEncoding("utf8").on("data", read).resume();
  if (marksPastes) stdout.write("\u001b[?2004h");
  return () => {
    clearTimeout(quiet);
    if (marksPastes) stdout.write("\u001b[?2004l");
    stdin.off("data", read).pause().setRawMode(false);
  };
}

/** How much of the end of `text` could be the beginning of a marker that the next read completes. */
function partialMarkerLength(text: string, marker: string): number {
  for (let length = marker.length - 1; length > 0; length--) {
    if (text.endsWith(marker.slice(0, length))) return length;
  }
  return 0;
}
