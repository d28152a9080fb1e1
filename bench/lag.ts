// How long an author waits: for a command to show something, and for a key to reach the screen.
// Everything runs in a real 80x24 pseudo-terminal. Run it with `npm run bench:lag`.

import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { spawn } from "@lydell/node-pty";
import { parse, stringify } from "yaml";
import { parseToolList } from "../src/catalogue/catalogue.ts";
import { buildScenes } from "../test/support/build-scenes.ts";
import { percentile } from "./percentile.ts";

const STARTS = 21;
const KEYSTROKES = 100;
const KEYSTROKE_TARGET_MS = 16;
const END_OF_FRAME = "\x1b[?2026l";
const CLI = resolve("dist/cli.js");
const folder = mkdtempSync(join(tmpdir(), "sayback-lag-"));

interface Running {
  /** Sends the keys, then waits for output that holds `text`. Gives the time taken, in milliseconds. */
  timeUntil(text: string, keys?: string): Promise<number>;
  exited: Promise<number>;
  stop(): Promise<number>;
}

function start(args: string[]): Running {
  const env = {
    PATH: process.env.PATH,
    LANG: "C.UTF-8",
    HOME: folder,
    SAYBACK_HOME: mkdtempSync(join(folder, "home-")),
  };
  const child = spawn(process.execPath, args, { name: "xterm-256color", cols: 80, rows: 24, cwd: folder, env });
  const exited = new Promise<number>((done) => child.onExit(({ exitCode }) => done(exitCode)));
  return {
    exited,
    timeUntil: (text, keys) =>
      new Promise((done, fail) => {
        let output = "";
        const began = performance.now();
        const timeout = setTimeout(() => fail(new Error(`${args.join(" ")} never showed ${text}:\n${output}`)), 20_000);
        const listener = child.onData((data) => {
          output += data;
          if (!output.includes(text)) return;
          done(performance.now() - began);
          listener.dispose();
          clearTimeout(timeout);
        });
        if (keys) child.write(keys);
      }),
    stop() {
      child.kill("SIGKILL");
      return exited;
    },
  };
}

async function timeToExit(args: string[]): Promise<number> {
  const began = performance.now();
  const code = await start(args).exited;
  if (code !== 0) throw new Error(`${args.join(" ")} exited with ${code}`);
  return performance.now() - began;
}

async function timeToFirstFrame(args: string[], thenType?: string): Promise<number> {
  const began = performance.now();
  const running = start(args);
  await running.timeUntil("Ctrl+C");
  if (thenType) await running.timeUntil(thenType, thenType);
  const time = performance.now() - began;
  await running.stop();
  return time;
}

/** The longest of the labelled specifications, made whole with its tools and answers. */
function writeAgent(): { file: string; tool: string } {
  const wholes = readdirSync("interviews")
    .filter((name) => name.startsWith("hard-"))
    .map((interview) => {
      const read = (file: string): string => readFileSync(join("interviews", interview, file), "utf8");
      const { name: _name, language: _language, ...answers } = parse(read("answers.yaml"));
      const tools = parseToolList(read("tools.json"), "tools.json");
      return { yaml: stringify({ ...parse(read("reference.yaml")), tools, answers }), tool: tools[0]?.name ?? "" };
    });
  const { yaml, tool } = wholes.reduce((longest, each) => (each.yaml.length > longest.yaml.length ? each : longest));
  writeFileSync(join(folder, "agent.yaml"), yaml);
  return { file: "agent.yaml", tool };
}

async function measureStarts(): Promise<boolean> {
  const { file, tool } = writeAgent();
  const commands = [
    { name: "node -e 0", time: () => timeToExit(["-e", "0"]) },
    { name: "sayback, first frame", target: 6, time: () => timeToFirstFrame([CLI]) },
    { name: "sayback new, first frame", target: 6, time: () => timeToFirstFrame([CLI, "new"]) },
    { name: "sayback new, first key shown", time: () => timeToFirstFrame([CLI, "new"], "zq") },
    { name: "sayback read", target: 4, time: () => timeToExit([CLI, "read", file]) },
    { name: "sayback whatif", target: 4, time: () => timeToExit([CLI, "whatif", file, tool]) },
  ].map((command) => ({ ...command, times: [] as number[] }));
  // Taken in turn, so that a busy spell slows them all alike.
  for (let turn = 0; turn < STARTS; turn++) for (const { times, time } of commands) times.push(await time());
  const bare = percentile(commands[0]?.times ?? [], 0.5);
  const rows = commands.map(({ name, target, times }) => {
    const median = percentile(times, 0.5);
    return {
      name,
      "median ms": Math.round(median),
      "× node": round(median / bare),
      target,
      met: target && median / bare <= target,
    };
  });
  console.table(rows);
  return rows.every(({ met }) => met !== false);
}

async function measureKeystrokes(script: string): Promise<boolean> {
  const pasted = (words: string): string => `\x1b[200~${`${words} `.repeat(1000)}\x1b[201~`;
  const typing = [..."count the boxes "];
  const cases = [
    { name: "empty answer", scene: "text", keys: [..."box", "\x7f", "\x7f", "\x7f"] },
    { name: "5,000 words, at the end", scene: "text", first: pasted("count every single box twice"), keys: typing },
    {
      name: "5,000 words with emoji, at the start",
      scene: "text",
      first: `${pasted("contar às 📦 caixas também")}\x1b[1;5H`,
      keys: typing,
    },
    { name: "2,000 options, moving", scene: "manyShelves", keys: ["\x1b[B"] },
    { name: "2,000 options, searching", scene: "shelves", keys: [..."desk 1", ...Array(6).fill("\x7f")] },
    { name: "read-back, scrolling", scene: "readBack", keys: ["\x1b[B", "\x1b[6~", "\x1b[5~", "\x1b[A"] },
  ];
  const rows = [];
  let empty: number | undefined;
  for (const { name, scene, first, keys } of cases) {
    const running = start([script, scene]);
    await running.timeUntil(END_OF_FRAME);
    await sleep(200);
    if (first) await running.timeUntil(END_OF_FRAME, first);
    await sleep(200);
    const times: number[] = [];
    for (let index = 0; index < KEYSTROKES; index++) {
      times.push(await running.timeUntil(END_OF_FRAME, keys[index % keys.length]));
      await sleep(30);
    }
    await running.stop();
    const [median, slow] = [percentile(times, 0.5), percentile(times, 0.95)];
    empty ??= median;
    const met = slow <= KEYSTROKE_TARGET_MS;
    rows.push({ name, "median ms": round(median), "95% ms": round(slow), "× empty": round(median / empty), met });
  }
  console.table(rows);
  return rows.every(({ met }) => met);
}

function round(value: number): number {
  return Math.round(value * 10) / 10;
}

const scenes = buildScenes();
try {
  const met = [await measureKeystrokes(scenes.script), await measureStarts()];
  process.exitCode = met.every(Boolean) ? 0 : 1;
} finally {
  scenes.remove();
  rmSync(folder, { recursive: true });
}
