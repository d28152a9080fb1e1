import { setTimeout as sleep } from "node:timers/promises";
import { EXIT } from "../problem.ts";
import { printable } from "../text/printable.ts";
import { listenToKeyboard } from "../ui/keyboard.ts";
import { styled } from "../ui/theme.ts";
import type { Scene } from "./scenes.ts";

const RUNNING_TIME_MS = 60_000;

/** Prints a block at a time, pausing after each in proportion to its length. */
export async function screen(scenes: Scene[], hint: string): Promise<void> {
  const { stdout } = process;
  const blocks = scenes.flat();
  const length = blocks.slice(0, -1).join("").length;
  let pause = new AbortController();
  let wish: "all" | "stop" | undefined;
  const stopListening = listenToKeyboard(({ name }) => {
    if (name === "escape") wish ??= "all";
    if (name === "interrupt") wish = "stop";
    pause.abort();
  });
  try {
    stdout.write(`${styled([{ text: hint, tone: "quiet" }])}\n`);
    for (const [index, block] of blocks.entries()) {
      if (wish === "stop") break;
      stdout.write(`\n${printable(block)}\n`);
      if (wish || index === blocks.length - 1) continue;
      pause = new AbortController();
      await sleep((RUNNING_TIME_MS * block.length) / length, undefined, { signal: pause.signal }).catch(() => {});
    }
  } finally {
    stopListening();
  }
  if (wish === "stop") process.exitCode = EXIT.interrupted;
}
