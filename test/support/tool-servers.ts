import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./cli.ts";

const real = (name) => [process.execPath, join(ROOT, `node_modules/@modelcontextprotocol/${name}/dist/index.js`)];

export const FILESYSTEM = real("server-filesystem");
export const MEMORY = real("server-memory");
export const SCRIPTED = [process.execPath, join(ROOT, "test/support/tool-server.js")];

/** Those of the processes noted in a file that still run. One that only waits to be reaped does not. */
export function survivors(file) {
  const pids = readFileSync(file, "utf8").trim().split("\n");
  const { stdout, error } = spawnSync("ps", ["-o", "stat=,pid=", "-p", pids.join(",")], { encoding: "utf8" });
  if (error) throw error;
  return stdout.split("\n").filter((line) => /^\s*[^Z\s]/.test(line));
}
