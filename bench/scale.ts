// Times each command on a small home and a large one, as CPU time over that of `node -e 0` in the same run, which
// holds up on a busy machine. A tool server's time counts as its command's. Run it with `npm run bench:scale`.
import { execFile } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { json } from "node:stream/consumers";
import { promisify } from "node:util";
import { TARGET_NAMES } from "../src/export/target-names.ts";
import { transaction } from "../src/store/database.ts";
import { appendTrail, id } from "../src/store/trail.ts";

const SIZES = {
  small: { agents: 1, tools: 10, entries: 100, steps: 3 },
  large: { agents: 1000, tools: 2000, entries: 100_000, steps: 60 },
};
type Size = (typeof SIZES)["small"];

const CLI = resolve("dist/cli.js");
const SERVER = resolve("node_modules/@modelcontextprotocol/server-filesystem/dist/index.js");
const LOOK = "list_allowed_directories";
const BASELINE_RUNS = 9;
const root = mkdtempSync(join(tmpdir(), "sayback-bench-"));
const many = <T>(count: number, make: (at: number) => T): T[] => Array.from({ length: count }, (_, at) => make(at));

/** Looks once at each step, and finishes it. */
const model = createServer(async (request, response) => {
  response.setHeader("content-type", "application/json");
  if (request.method === "GET") return response.end(JSON.stringify({ data: [{ id: "scripted" }] }));
  const { messages } = (await json(request)) as { messages: unknown[] };
  const step = [...JSON.stringify(messages).matchAll(/You are at step \\"(\w+)/g)].at(-1)?.[1];
  const hasLooked = JSON.stringify(messages.at(-1)).includes('"role":"tool"');
  const [name, args] = hasLooked ? ["sayback_finish_step", { step }] : [LOOK, {}];
  const tool_calls = [{ id: "call", type: "function", function: { name, arguments: JSON.stringify(args) } }];
  const choice = { message: { role: "assistant", content: null, tool_calls }, finish_reason: "tool_calls" };
  return response.end(JSON.stringify({ choices: [choice], usage: { prompt_tokens: 1, completion_tokens: 1 } }));
});
await once(model.listen(0, "127.0.0.1"), "listening");
const url = `http://127.0.0.1:${(model.address() as AddressInfo).port}/v1`;

/** A command that fails stops the benchmark, since its time would mean nothing. */
async function cpuSeconds(cwd: string, args: string[]): Promise<number> {
  const env = { PATH: process.env.PATH, HOME: cwd, SAYBACK_HOME: join(cwd, "home") };
  const script = 'TIMEFORMAT="%U %S"; time "$@" < /dev/null > stdout.txt';
  const { stderr } = await promisify(execFile)("bash", ["-c", script, "", process.execPath, ...args], { cwd, env });
  const [user = 0, system = 0] = stderr.trim().split(/\s/).slice(-2).map(Number);
  return user + system;
}

function writeInputs(dir: string, size: Size): void {
  const inputSchema = { type: "object", properties: { id: { type: "string" }, amount: { type: "number" } } };
  const tools = many(size.tools, (at) => ({ name: `ledger_${at}`, description: `Update ledger ${at}.`, inputSchema }));
  const steps = many(size.steps, (at) => ({
    id: `s${at}`,
    text: `check shelf ${at}`,
    reaches: [LOOK],
    exceptions: [{ when: `shelf ${at} is empty`, then: "handover", to: "the manager" }],
  }));
  const never = many(size.steps, (at) => ({
    text: `look too often, ${at}`,
    guard: { tools: [LOOK], tally: { over: 1000 + at, within: "run" } },
  }));
  const own = [{ name: LOOK, effect: "read", description: "Look." }];
  const trigger = { kind: "event", text: "a delivery arrives" };
  const lines = steps.map(({ text }) => text);
  const files = {
    "tools.json": { tools },
    "job.json": { format: 1, name: "Job", trigger, steps, never, tools: own },
    "answers.json": { name: "Other", trigger: trigger.text, steps: lines, never: "be rude" },
    "cases.jsonl": { input: "A delivery", results: [{ tool: LOOK, result: "Full" }] },
  };
  mkdirSync(dir);
  for (const [name, value] of Object.entries(files)) writeFileSync(join(dir, name), JSON.stringify(value));
}

function fillHome(home: string, size: Size): void {
  process.env.SAYBACK_HOME = home;
  const entry = { agent: id("job"), model: id("scripted"), tokens: 1000 };
  transaction(() => many(size.entries, () => appendTrail("call", entry)));
  for (let copy = 1; copy < size.agents; copy++) {
    cpSync(join(home, "agents/job"), join(home, `agents/job-${copy}`), { recursive: true });
  }
}

const PREPARATION = [
  `setup --provider openai --base-url ${url} --model scripted`,
  `tools add --name files -- node ${SERVER} .`,
  "tools add tools.json",
  "edit job.json --new-tools --yes",
  "approve job.json --yes",
];
/** In an order in which each can follow the last. The first `list` and `tools` find every agent new to them. */
const ROWS = [
  ...["--help", "list", "list --json", "read job", "diff job", `whatif job ${LOOK}`, "approve job --yes"],
  ...["simulate job cases.jsonl", "review job --right all", "test job", "promote job --yes", "run job delivery"],
  ...["inbox", "runs", "serve job", "demote job"],
  ...TARGET_NAMES.map((target) => `export job --to ${target} --draft --keep ${LOOK} --out ${target}`),
  ...[
    "import fuseone/job.agent.md",
    "new --form --answers answers.json",
    "edit job --form --question never --answer no",
  ],
  ...[
    "tools",
    "tools list",
    "tools classify ledger_1 read",
    "tools refresh files",
    "tools add tools.json",
    "setup --show",
    "doctor",
  ],
  ...["spend", "trail", "trail --kind approval", "trail --verify", "erase --agent job --yes"],
];

const baselines: number[] = [];
for (let run = 0; run < BASELINE_RUNS; run++) baselines.push(await cpuSeconds(root, ["-e", "0"]));
const baseline = baselines.toSorted((a, b) => a - b)[Math.floor(BASELINE_RUNS / 2)] as number;

const table: Record<string, Record<string, number>> = {};
try {
  for (const [name, size] of Object.entries(SIZES)) {
    const dir = join(root, name);
    const sayback = (line: string): Promise<number> => cpuSeconds(dir, [CLI, ...line.split(" ")]);
    writeInputs(dir, size);
    for (const line of PREPARATION) await sayback(line);
    fillHome(join(dir, "home"), size);
    for (const row of ROWS)
      table[row] = { ...table[row], [name]: Number(((await sayback(row)) / baseline).toFixed(1)) };
  }
} finally {
  console.table(table);
  console.log(`Times \`node -e 0\`, which took ${Math.round(baseline * 1000)} ms of CPU. Each row was run once.`);
  console.table(SIZES);
  model.close();
  rmSync(root, { recursive: true });
}
