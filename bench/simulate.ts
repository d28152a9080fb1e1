// Times `sayback simulate` against a loopback model with a fixed latency. Usage: npm run bench:simulate -- [SIZES…]
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { loadavg, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";

const LATENCY_MS = 200;
const CONCURRENCY = 16;
const TURNS_A_CASE = 2;
const SIZES = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [1000, 10_000];

const SPEC = `
format: 1
name: Order lookups
steps: [{ id: look, text: look the order up, reaches: [orders.get] }]
tools: [{ name: orders.get, effect: read, description: Fetch an order. }]
`;
const USAGE_AT_EXIT = `process.on("exit", () => require("fs").writeFileSync("usage", JSON.stringify(process.resourceUsage())))`;

let requests = 0;
const server = createServer(async (request, response) => {
  const [body] = await Promise.all([text(request), sleep(LATENCY_MS)]);
  requests++;
  const [name, args] = body.includes("It succeeded") ? ["sayback_finish_step", { step: "look" }] : ["orders_get", {}];
  const tool_calls = [{ id: "1", type: "function", function: { name, arguments: JSON.stringify(args) } }];
  const choices = [{ message: { role: "assistant", content: null, tool_calls }, finish_reason: "tool_calls" }];
  response.setHeader("content-type", "application/json");
  response.end(JSON.stringify({ choices, usage: { prompt_tokens: 900, completion_tokens: 30 } }));
});
await once(server.listen(0, "127.0.0.1"), "listening");

async function measure(size: number): Promise<{ seconds: number; megabytes: number; cpuMs: number }> {
  const cwd = mkdtempSync(join(tmpdir(), "sayback-bench-"));
  const results = [{ tool: "orders.get", result: { total: 40, status: "delivered" } }];
  const cases = Array.from({ length: size }, (_, n) => ({
    input: `Order ${n}. ${"It has not come yet. ".repeat(20)}`,
    results,
  }));
  writeFileSync(join(cwd, "cases.jsonl"), cases.map((one) => JSON.stringify(one)).join("\n"));
  writeFileSync(join(cwd, "agent.yaml"), SPEC);
  writeFileSync(join(cwd, "usage.cjs"), USAGE_AT_EXIT);
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
  const env = {
    HOME: cwd,
    SAYBACK_HOME: cwd,
    SAYBACK_PROVIDER: "openai",
    SAYBACK_MODEL: "bench",
    SAYBACK_BASE_URL: url,
  };
  const args = ["simulate", "agent.yaml", "cases.jsonl", "--concurrency", String(CONCURRENCY)];
  requests = 0;
  const began = performance.now();
  const child = spawn(process.execPath, ["-r", "./usage.cjs", resolve("dist/cli.js"), ...args], { cwd, env });
  const [report, messages] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  const seconds = (performance.now() - began) / 1000;
  if (!report.includes(`${size.toLocaleString("en")} cases done`) || requests !== size * TURNS_A_CASE) {
    throw new Error(`${requests} requests, and:\n${report}\n${messages}`);
  }
  const { maxRSS, userCPUTime, systemCPUTime } = JSON.parse(readFileSync(join(cwd, "usage"), "utf8"));
  rmSync(cwd, { recursive: true });
  return { seconds, megabytes: maxRSS / 1024, cpuMs: (userCPUTime + systemCPUTime) / 1000 / requests };
}

let first: number | undefined;
for (const size of SIZES) {
  const { seconds, megabytes, cpuMs } = await measure(size);
  const floor = (size * TURNS_A_CASE * LATENCY_MS) / CONCURRENCY / 1000;
  first ??= seconds;
  console.log(
    `${size} cases: ${seconds.toFixed(1)} s, ${(seconds / floor).toFixed(2)}× what latency alone needs, ` +
      `${(seconds / first).toFixed(1)}× the first size, ${Math.round(megabytes)} MB at most, ` +
      `${cpuMs.toFixed(1)} ms of CPU a request, load ${loadavg()[0]?.toFixed(1)}`,
  );
}
server.close();
