import { printable } from "../text/printable.ts";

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

/** Progress, warnings and next steps, on stderr. */
export function printMessage(text: string): void {
  process.stderr.write(`${printable(text)}\n`);
}

export function canPrompt(flags: CommonFlags): boolean {
  return Boolean(process.stdin.isTTY && process.stdout.isTTY) && flags.input !== false && !flags.json;
}
