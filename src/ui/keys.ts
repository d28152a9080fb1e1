import type { Key as Keypress } from "node:readline";
import { printable } from "../text/printable.ts";

const PLAIN = {
  return: "enter",
  enter: "newLine",
  tab: "tab",
  backspace: "backspace",
  delete: "delete",
  left: "left",
  right: "right",
  up: "up",
  down: "down",
  home: "home",
  end: "end",
  pageup: "pageUp",
  pagedown: "pageDown",
} as const;

const WITH_CTRL = {
  a: "lineStart",
  b: "left",
  c: "interrupt",
  d: "delete",
  e: "lineEnd",
  f: "right",
  g: "openEditor",
  k: "cutToEnd",
  n: "down",
  p: "up",
  u: "cutToStart",
  w: "cutWordLeft",
  z: "undo",
  left: "wordLeft",
  right: "wordRight",
  home: "textStart",
  end: "textEnd",
  delete: "cutWordRight",
} as const;

const WITH_ALT = {
  b: "wordLeft",
  d: "cutWordRight",
  f: "wordRight",
  left: "wordLeft",
  right: "wordRight",
  backspace: "cutWordLeft",
  return: "newLine",
} as const;

type Values<Table> = Table[keyof Table];
export type KeyName = Values<typeof PLAIN> | Values<typeof WITH_CTRL> | Values<typeof WITH_ALT> | "escape";

/** A key by what it means, whichever way the terminal spells it. */
export type Key = { name: KeyName } | { name: "type" | "paste"; text: string };

export function keysOf({ name = "", sequence = "", ctrl, meta }: Keypress): Key[] {
  // Two quick presses of Esc arrive as one sequence.
  if (name === "escape") return [...sequence].map(() => ({ name: "escape" }));
  const table: Record<string, KeyName> = ctrl ? WITH_CTRL : meta ? WITH_ALT : PLAIN;
  const meaning = table[name];
  if (meaning) return [{ name: meaning }];
  return sequence && sequence === printable(sequence) ? [{ name: "type", text: sequence }] : [];
}
