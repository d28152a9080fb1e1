import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { metersFor } from "../src/spend/meter.ts";
import { changeSettings } from "../src/store/setting-changes.ts";

// What the books add to a call, as they grow, and how long they take to read at 100,000 entries. Nothing is sent.
const CALLS = 50_000;
const BATCH = 10_000;
const home = mkdtempSync(join(tmpdir(), "sayback-"));
process.env.SAYBACK_HOME = home;

await changeSettings(() => ({ prices: [{ model: "m", input: 2, output: 10, currency: "USD" }] }));
const meterFor = await metersFor({ provider: "openai", model: "m", baseUrl: "http://127.0.0.1/v1", timeoutMs: 1 });
const call = {
  pass: "p",
  body: { text: "x".repeat(8000) },
  maxOutputTokens: 1000,
  signal: new AbortController().signal,
};
for (let done = 0; done < CALLS; ) {
  const [start, cpu] = [performance.now(), process.cpuUsage()];
  for (const end = done + BATCH; done < end; done++) {
    const meter = meterFor({ agent: "a", run: `r${Math.floor(done / 5)}`, simulation: `s${Math.floor(done / 1000)}` });
    await meter(
      call,
      () => new Promise(setImmediate),
      () => ({ inputTokens: 2000, outputTokens: 100 }),
    );
  }
  const [each, megabytes] = [(performance.now() - start) / BATCH, process.memoryUsage().rss / 1e6];
  const { user, system } = process.cpuUsage(cpu);
  const busy = ((user + system) / 1000 / BATCH).toFixed(2);
  console.log(
    `up to ${done} calls: ${each.toFixed(2)} ms a call (${busy} of processor time), ${megabytes.toFixed(0)} MB`,
  );
}

function timed(args: string[]): number {
  const start = performance.now();
  execFileSync(process.execPath, ["dist/cli.js", ...args], { env: { SAYBACK_HOME: home }, stdio: "ignore" });
  return performance.now() - start;
}

const bare = timed(["--version"]);
for (const args of [["trail"], ["trail", "--verify"], ["spend"]]) {
  const ms = timed(args);
  console.log(`sayback ${args.join(" ")}: ${ms.toFixed(0)} ms, ${(ms / bare).toFixed(1)} times --version`);
}
rmSync(home, { recursive: true });
