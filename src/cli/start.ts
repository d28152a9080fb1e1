#!/usr/bin/env node
import { createRequire } from "node:module";

// Importing one of Node's own modules would load everything that it can export, streams and all.
const require = createRequire(import.meta.url);

/** Set by the build: the commands that it has compiled ahead of time, as a second bundle of the same program. */
declare const QUICK_COMMANDS: string;

if (QUICK_COMMANDS.split(",").includes(process.argv[2] ?? "")) {
  const { existsSync, readFileSync }: typeof import("node:fs") = require("node:fs");
  const { Script }: typeof import("node:vm") = require("node:vm");
  const built = (name: string): URL => new URL(`chunks/${name}`, import.meta.url);
  // V8 checks little more than its own version, which many releases of Node share. Any other Node compiles the source.
  const compiled = built(`${process.version}-${process.platform}-${process.arch}.cache`);
  const script = new Script(readFileSync(built("quick.js"), "latin1"), {
    filename: "quick.js",
    cachedData: existsSync(compiled) ? readFileSync(compiled) : undefined,
  });
  // These commands are over before the optimising compiler's work could pay off, and Node would wait for it to finish.
  const { setFlagsFromString }: typeof import("node:v8") = require("node:v8");
  setFlagsFromString("--no-opt");
  await script.runInThisContext()(require, import.meta.url);
} else {
  await import("./main.ts");
}
