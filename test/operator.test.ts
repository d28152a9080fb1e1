import { mkdirSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CLI, ROOT, sandbox } from "./support/cli.ts";
import { connect, servedDesk } from "./support/hosting.ts";
import { modelServer } from "./support/model-server.ts";
import { clerk, payingAgent } from "./support/paying.ts";

const SERVER = join(ROOT, "node_modules/@modelcontextprotocol/server-filesystem/dist/index.js");
const BILLS = {
  format: 1,
  name: "Bills",
  trigger: { kind: "event", text: "a bill arrives" },
  steps: [
    { id: "look", text: "read the bill", reaches: ["read_text_file"] },
    { id: "pay", text: "stamp it as paid", reaches: ["edit_file"] },
  ],
  never: [{ text: "be rude" }],
  tools: ["read_text_file", "edit_file"].map((name) => ({ name, effect: "write", description: name })),
};

test("a script takes a hand-written agent from set-up to a real write, reading JSON alone", async () => {
  const [box, model] = [sandbox(), await modelServer(clerk)];
  async function step(...args) {
    const { code, stderr, json } = await box.run(["--json", ...args]);
    expect([args, code, stderr.trim().split("\n").at(-1)]).toEqual([args, 0, expect.stringContaining("sayback")]);
    return { ...json(), stderr };
  }
  const bill = realpathSync(box.write("water.txt", "Water, 40 euros\nEND\n"));
  const results = [{ tool: "read_text_file", result: "Water" }, { tool: "edit_file" }];
  box.write("cases.jsonl", JSON.stringify({ input: bill, results }));
  box.write("bills.json", BILLS);
  mkdirSync(box.home);
  box.write("home/settings.json", { scriptedDecisions: true });

  const settings = await step("setup", "--provider", "openai", "--base-url", model.url, "--model", "scripted");
  expect(settings.scriptedDecisions).toBe(true);
  await step("tools", "add", "--", process.execPath, SERVER, box.dir);
  expect((await step("approve", "bills.json", "--yes")).stderr).toContain("sayback edit bills.json --new-tools --yes");
  await step("edit", "bills.json", "--new-tools", "--yes");
  expect((await step("approve", "bills.json", "--yes")).stderr).not.toContain("--new-tools");
  await step("simulate", "bills", "cases.jsonl");
  await step("review", "bills", "--right", "all");
  await step("test", "bills", "--junit", "results.xml");
  await step("promote", "bills", "--yes");
  expect((await step("run", "bills", bill)).status).toBe("waiting");
  expect((await step("inbox", "approve", "1")).status).toBe("done");
  expect(readFileSync(bill, "utf8")).toBe("Water, 40 euros\nPAID\nEND\n");
  expect((await step("spend", "--agent", "Bills")).totals[0].calls).toBe(model.requests.length);
  expect((await step("trail", "--verify")).ok).toBe(true);
}, 120_000);

test("a script cannot update a tool where that would undo a rule", async () => {
  const agent = await payingAgent();
  const inputSchema = { type: "object", properties: { size: { type: "number" } } };
  const never = [{ text: "a big one", guard: { tools: ["edit_file"], where: [{ arg: "size", op: ">", value: 9 }] } }];
  const file = agent.write("old.json", { ...BILLS, never, tools: BILLS.tools.map((it) => ({ ...it, inputSchema })) });
  const before = readFileSync(file, "utf8");
  const { code, stderr } = await agent.run(["edit", file, "--new-tools", "--yes"]);
  expect([code, stderr, readFileSync(file, "utf8")]).toEqual([1, expect.stringContaining("a big one"), before]);
});

test("the help follows the journey, and leaves no command out of it", async () => {
  const { stdout } = await sandbox().run(["--help"]);
  expect(stdout).toMatch(/^Examples:.* new .* approve .* simulate .* promote .* run .* export .* setup /s);
  expect(stdout).not.toContain("Commands:");
});

test("a mistyped name gets the one that was meant", async () => {
  const agent = await payingAgent();
  const slips = [
    [["simualte", "bills", "--case", "x"], "simulate"],
    [["tools", "ad", "--name", "x"], "add"],
    [["read", "blils"], "bills"],
    [["spend", "--agent", "bil"], "bills"],
    [["trail", "--agent", "billz"], "bills"],
    [["tools", "classify", "edit_fle", "read"], "edit_file"],
    [["read", "payroll"], undefined],
  ];
  for (const [args, meant] of slips) {
    const { code, stderr } = await agent.run(args);
    expect([code, /Did you mean "(.*)"/.exec(stderr)?.[1]]).toEqual([2, meant]);
  }
});

test("a held call whose run is erased stays in the inbox until a person has seen that", async () => {
  const agent = await payingAgent();
  const bill = agent.bill("water.txt");
  const { run } = await agent.json("run", "bills", bill);
  expect((await agent.run(["erase", "--run", run, "--yes"])).stderr).toContain("never be decided: 1.");
  expect((await agent.run(["inbox"])).stdout).toMatch(/has been erased.*sayback inbox done 1/s);
  expect([(await agent.run(["inbox", "approve", "1"])).code, agent.stamps(bill)]).toEqual([2, 0]);
  await agent.json("inbox", "done", "1");
  expect([(await agent.json("inbox")).erased, (await agent.json("list")).agents[0].waiting]).toEqual([[], 0]);
});

test("the Claude Code export starts the server, and calls its tools by their served names", async () => {
  const { box } = await servedDesk("autonomous");
  await box.run(["export", "filing", "--to", "claude-code", "--out", "out"]);
  const exported = (path) => readFileSync(join(box.dir, "out", path), "utf8");
  writeFileSync(join(box.dir, "sayback"), `#!/bin/sh\nexec "${process.execPath}" "${CLI}" "$@"`, { mode: 0o755 });
  const [[name, launch]] = Object.entries(JSON.parse(exported(".mcp.json")).mcpServers);
  const { client, call } = await connect({ ...launch, env: { ...box.env, PATH: `${box.dir}:${box.env.PATH}` } });
  expect((await call("sayback_start_run")).isError).toBe(false);

  const served = (await client.listTools()).tools.map((tool) => tool.name);
  const mentioned = [...exported(".claude/agents/filing.md").matchAll(/`(\w+[._][\w.]+)`/g)].map(([, it]) => it);
  expect(mentioned).toEqual(expect.arrayContaining(["files_write", "sayback_start_run"]));
  expect(served).toEqual(expect.arrayContaining(mentioned));
  expect(JSON.parse(exported(".claude/settings.json")).permissions.allow).toEqual([`mcp__${name}__*`]);
});
