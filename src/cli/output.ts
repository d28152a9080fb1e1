import { fitted } from "../text/fitted.ts";
import { printable } from "../text/printable.ts";

/** Longer lines are hard to follow, however wide the window. */
export const MAX_WIDTH = 100;

/** The flags that every command takes. */
export interface CommonFlags {
  json?: boolean;
  yes?: boolean;
  /** False after `--no-input`. */
  input?: boolean;
}

/** A command's result, on stdout: `data` under `--json`, else `text`. */
export function printResult(flags: CommonFlags, data: unknown, text: string): void {
  process.stdout.write(`${flags.json ? JSON.stringify(data, null, 2) : printable(text)}\n`);
}

/** Progress, warnings and next steps, on stderr. In a terminal they are wrapped, so pass them unwrapped. */
export function printMessage(text: string): void {
  const { columns } = process.stderr;
  process.stderr.write(`${fitted(printable(text), columns && Math.min(columns, MAX_WIDTH))}\n`);
}

export function canPrompt(flags: CommonFlags): boolean {
  return Boolean(process.stdin.isTTY && process.stdout.isTTY) && flags.input !== false && !flags.json;
}
