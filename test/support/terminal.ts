import { setTimeout as sleep } from "node:timers/promises";
import { spawn } from "@lydell/node-pty";
import xterm from "@xterm/headless";
import { onTestFinished } from "vitest";
import { CLI } from "./cli.ts";

const KEYS = {
  enter: "\r",
  escape: "\x1b",
  space: " ",
  tab: "\t",
  backspace: "\x7f",
  delete: "\x1b[3~",
  up: "\x1b[A",
  down: "\x1b[B",
  right: "\x1b[C",
  left: "\x1b[D",
  home: "\x1b[H",
  end: "\x1b[F",
  pageUp: "\x1b[5~",
  pageDown: "\x1b[6~",
  "ctrl+left": "\x1b[1;5D",
  "ctrl+right": "\x1b[1;5C",
  "ctrl+home": "\x1b[1;5H",
  "alt+enter": "\x1b\r",
};
const PATIENCE_MS = 20_000;

function bytesOf(key) {
  if (/^ctrl\+[a-z]$/.test(key)) return String.fromCharCode(key.charCodeAt(5) - 96);
  if (!KEYS[key]) throw new Error(`No key is called ${key}`);
  return KEYS[key];
}

/** Text as it reads, whichever way it was wrapped. */
export function unwrapped(text) {
  return text.replace(/^[│└]/gm, "").replace(/\s+/g, " ").trim();
}

function holds(text, wanted) {
  return typeof wanted === "string" ? unwrapped(text).includes(unwrapped(wanted)) : wanted.test(unwrapped(text));
}

/**
 * Runs the built CLI in a real pseudo-terminal, from a `sandbox()`, until the test ends.
 * Options: `columns`, `rows`, `env`, and `script` to run something other than the CLI.
 * Outside a test, give `atEnd` a function that takes the clean-up.
 */
export function openTerminal(box, args = [], options = {}) {
  const { columns = 80, rows = 24, env = {}, script = CLI, atEnd = onTestFinished } = options;
  const emulator = new xterm.Terminal({ cols: columns, rows, scrollback: 10_000, allowProposedApi: true });
  const child = spawn(process.execPath, [script, ...args], {
    name: env.TERM ?? "xterm-256color",
    cols: columns,
    rows,
    cwd: box.dir,
    env: { ...box.env, ...env },
  });
  let output = "";
  let unparsed = 0;
  let exitCode: number | undefined;
  child.onData((data) => {
    output += data;
    unparsed++;
    emulator.write(data, () => unparsed--);
  });
  child.onExit((exit) => {
    exitCode = exit.signal ? 128 + exit.signal : exit.exitCode;
  });
  atEnd(() => {
    if (exitCode === undefined) child.kill("SIGKILL");
  });

  function linesFrom(first) {
    const buffer = emulator.buffer.active;
    const lines = Array.from({ length: buffer.length - first }, (_, row) => buffer.getLine(first + row));
    return lines
      .map((line) => line.translateToString().trimEnd())
      .join("\n")
      .trimEnd();
  }
  const screen = () => linesFrom(emulator.buffer.active.baseY);
  const scrollback = () => linesFrom(0);
  /** The live prompt, from its question down. */
  const prompt = () => screen().match(/^[◆◐◓◑◒][^◆]*$(?![\s\S])/m)?.[0] ?? "";
  /** The highlighted option. */
  const highlighted = () => unwrapped(prompt().match(/^│ ❯ (?:\[.\] )?(.*)/m)?.[1] ?? "");

  /** Waits until `isSo()`, looking only between frames. */
  async function until(isSo, what = String(isSo)) {
    const deadline = Date.now() + PATIENCE_MS;
    let lastLooks = 50;
    while (unparsed > 0 || emulator.modes.synchronizedOutputMode || !isSo()) {
      if (Date.now() > deadline || (exitCode !== undefined && unparsed === 0 && lastLooks-- === 0)) {
        const state = exitCode === undefined ? "Still running" : `Exited with ${exitCode}`;
        throw new Error(`Waited for ${what}. ${state}, showing:\n\n${screen()}\n`);
      }
      await sleep(5);
    }
  }

  /** Presses named keys: those in KEYS, or "ctrl+c" and the like. */
  async function press(...keys) {
    for (const key of keys) {
      const before = output.length;
      child.write(bytesOf(key));
      // Esc followed at once by another key means Alt with that key.
      for (let waits = 0; key === "escape" && output.length === before && waits < 200; waits++) await sleep(5);
    }
  }

  /** Moves to the option whose label holds this text or pattern, in a picker or at the end of a page. */
  async function moveTo(label) {
    await until(() => holds(prompt(), label) || /[↑↓] \D*\d/.test(prompt()), `the option ${label}`);
    const isThere = () => highlighted() && holds(highlighted(), typeof label === "string" ? label.slice(0, 40) : label);
    if (!highlighted()) {
      await press("end", "down");
      await until(highlighted, "an action to be highlighted");
    }
    const seen = new Set();
    while (!isThere()) {
      const before = prompt();
      if (seen.has(before)) throw new Error(`No option is ${label}:\n\n${screen()}\n`);
      seen.add(before);
      await press("down");
      await until(() => prompt() !== before, `the option ${label}`);
    }
  }

  async function pressAndSeeChange(key) {
    const before = scrollback();
    await press(key);
    await until(() => scrollback() !== before || exitCode !== undefined, `${key} to change the screen`);
  }

  return {
    emulator,
    screen,
    scrollback,
    prompt,
    highlighted,
    until,
    press,
    moveTo,
    /** Every byte written so far, escapes included. */
    output: () => output,
    cursor: () => ({ row: emulator.buffer.active.cursorY, column: emulator.buffer.active.cursorX }),
    /** Waits for text or a pattern anywhere on screen, finished answers included. */
    waitFor: (wanted) => until(() => holds(screen(), wanted), wanted),
    /** Waits for it in the live prompt alone: use this for a question that has been asked before. */
    waitForPrompt: (wanted) => until(() => holds(prompt(), wanted), `the prompt ${wanted}`),
    type: (text) => child.write(text),
    paste: (text) => child.write(`\x1b[200~${text.replaceAll("\n", "\r")}\x1b[201~`),
    /** Picks an option or a page's action by its label. In a list with ticks, it then continues. */
    async choose(label) {
      await moveTo(label);
      await pressAndSeeChange("enter");
    },
    /** Ticks or unticks an option; `press("enter")` continues. */
    async tick(label) {
      await moveTo(label);
      await pressAndSeeChange("space");
    },
    resize(newColumns, newRows) {
      emulator.resize(newColumns, newRows);
      child.resize(newColumns, newRows);
    },
    kill: (signal = "SIGKILL") => child.kill(signal),
    /** Closes the terminal, as closing its window does. */
    hangUp: () => child.destroy(),
    /** Waits for the end. After a fatal signal the code is 128 plus its number. */
    async exitCode() {
      await until(() => exitCode !== undefined, "the program to end");
      return exitCode;
    },
  };
}
