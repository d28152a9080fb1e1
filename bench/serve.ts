// What `sayback serve` adds to a read of the real filesystem server, beside the same read made directly, and how long
// `sayback list` takes with many agents. Run it with `npm run bench:serve`.

import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { availableParallelism, loadavg, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport, type StdioServerParameters } from "@modelcontextprotocol/client/stdio";
import { entering } from "../src/autonomy/trust.ts";
import { agentPath } from "../src/store/agents.ts";
import { writeTrust } from "../src/store/trust.ts";
import { filingDesk } from "../test/support/filing-desk.ts";
import { percentile } from "./percentile.ts";

const TARGET_MS = 2;
const RUNS = 10;
const READS = 100;
const AGENTS = 1000;

const CLI = resolve("dist/cli.js");
const dir = mkdtempSync(join(tmpdir(), "sayback-bench-"));
const env = { PATH: process.env.PATH ?? "", HOME: dir, SAYBACK_HOME: join(dir, "home") };
process.env.SAYBACK_HOME = env.SAYBACK_HOME;

async function connect(launch: StdioServerParameters): Promise<Client> {
  const client = new Client({ name: "bench", version: "1" });
  await client.connect(new StdioClientTransport({ ...launch, stderr: "ignore" }));
  return client;
}

async function timed(client: Client, name: string, args: Record<string, unknown> = {}): Promise<number> {
  const began = performance.now();
  const reply = await client.callTool({ name, arguments: args });
  if (reply.isError) throw new Error(JSON.stringify(reply.content));
  return performance.now() - began;
}

function timedNode(...args: string[]): number {
  const began = performance.now();
  execFileSync(process.execPath, args, { env, stdio: "ignore" });
  return performance.now() - began;
}

const at = (times: number[], share: number): number => Number(percentile(times, share).toFixed(2));

const desk = await filingDesk(dir, "autonomous");
const direct = await connect(desk.direct);
const served = await connect({ command: process.execPath, args: [CLI, "serve", "filing"], env });
const times: Record<"direct" | "served", number[]> = { direct: [], served: [] };
const read = { path: desk.path("in.txt") };
// Taken in turn, so that whatever else the machine is doing falls on both alike. Nothing is warmed up first.
for (let run = 0; run < RUNS; run++) {
  await timed(served, "sayback_start_run");
  for (let call = 0; call < READS; call++) {
    times.direct.push(await timed(direct, "read_text_file", read));
    times.served.push(await timed(served, "read_text_file", read));
  }
  await timed(served, "sayback_hand_over", { note: "Enough." });
}
await Promise.all([direct.close(), served.close()]);

const added = at(times.served, 0.5) - at(times.direct, 0.5);
console.table(
  Object.entries(times).map(([read, ms]) => ({
    read,
    "5th": at(ms, 0.05),
    "median ms": at(ms, 0.5),
    "95th": at(ms, 0.95),
  })),
);
console.log(`serve adds ${added.toFixed(2)} ms at the median, over ${RUNS} runs of ${READS} reads.`);
console.log(
  `Load ${loadavg()[0]?.toFixed(1)} on ${availableParallelism()} cores. When they are all busy, each hop between processes waits for one.`,
);

const listing = (): number =>
  at(
    [1, 2, 3].map(() => timedNode(CLI, "list")),
    0.5,
  );
const one = listing();
for (let copy = 1; copy < AGENTS; copy++) {
  cpSync(agentPath("filing"), agentPath(`filing-${copy}`), { recursive: true });
  writeTrust(`filing-${copy}`, entering("copilot", desk.version));
}
const [first, many] = [timedNode(CLI, "list"), listing()];
const besideOne = (ms: number): string => `${ms.toFixed(0)} ms (${(ms / one).toFixed(1)}× one agent)`;
console.log(
  `list takes ${besideOne(many)} with ${AGENTS} agents, and ${besideOne(first)} when every draft is new to it.`,
);

rmSync(dir, { recursive: true });
process.exitCode = added < TARGET_MS ? 0 : 1;
