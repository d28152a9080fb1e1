import { spawn } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const CLI = join(ROOT, "dist/cli.js");

/** A fresh folder and a clean environment in which to run the built CLI, removed when the test ends. */
export function sandbox(extraEnv = {}) {
  const dir = mkdtempSync(join(tmpdir(), "sayback-"));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true, maxRetries: 3 }));
  const home = join(dir, "home");
  const env = { PATH: process.env.PATH, LANG: "C.UTF-8", TZ: "UTC", HOME: dir, SAYBACK_HOME: home, ...extraEnv };

  function start(args, options = {}) {
    const child = spawn(process.execPath, [CLI, ...args], { cwd: dir, env: { ...env, ...options.env } });
    child.stdin.on("error", () => {}).end(options.input);
    const exit = new Promise((resolve) => child.on("close", resolve));
    const done = Promise.all([text(child.stdout), text(child.stderr), exit]).then(([stdout, stderr, code]) => ({
      stdout,
      stderr,
      code,
      json: () => JSON.parse(stdout),
    }));
    return { child, done };
  }

  function write(name, content) {
    const isData = typeof content !== "string" && !Buffer.isBuffer(content);
    writeFileSync(join(dir, name), isData ? JSON.stringify(content, null, 2) : content);
    return join(dir, name);
  }

  return { dir, home, env, start, write, run: (args, options) => start(args, options).done };
}
