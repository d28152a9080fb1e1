import { spawnSync } from "node:child_process";
import { cpSync, existsSync, openSync, rmSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parseSpec, specDigest } from "../src/spec/file.ts";
import { agentPath, draftPath, versionPath } from "../src/store/agents.ts";
import { CLI, sandbox } from "./support/cli.ts";
import { modelServer } from "./support/model-server.ts";
import { payingAgent } from "./support/paying.ts";
import { call, finish, handOver, scriptedAgent } from "./support/scripted-agent.ts";

test("a damaged draft stops neither the approved version nor the list, and a damaged version not the inbox", async () => {
  const agent = await payingAgent();
  cpSync(agentPath("bills"), agentPath("spare"), { recursive: true });
  writeFileSync(draftPath("bills"), "<<<<<<< HEAD\nname: [");
  expect((await agent.json("run", "bills", agent.bill("water.txt"))).status).toBe("waiting");
  expect((await agent.json("list")).agents.map(({ state }) => state)).toEqual(["broken", "approved"]);
  expect((await agent.json("doctor")).findings).toContainEqual(
    expect.objectContaining({ subject: "agent: bills", status: "fail" }),
  );

  rmSync(versionPath("bills", specDigest(agent.spec)));
  expect((await agent.json("inbox")).unreadable).toMatchObject([{ id: 1, cause: expect.stringContaining("missing") }]);
});

test.runIf(existsSync("/dev/full"))("a result that cannot be written is not called a bug", () => {
  const stdio = ["ignore", openSync("/dev/full", "w"), "pipe"];
  const { status, stderr } = spawnSync(process.execPath, [CLI, "list"], { env: sandbox().env, stdio });
  expect([status, String(stderr)]).toEqual([2, expect.stringMatching(/Could not print the result.*no space/)]);
});

test("a job past a limit on steps is refused", async () => {
  const box = sandbox();
  const steps = Array.from({ length: 501 }, (_, at) => ({ id: `s${at}`, text: "look" }));
  const { code, stderr } = await box.run(["read", box.write("long.json", { format: 1, name: "Long", steps })]);
  expect([code, stderr]).toEqual([2, expect.stringContaining("there are 501, and the limit is 500")]);
  const file = box.write("long.json", { format: 1, name: "Long", steps: steps.slice(0, 201) });
  const exported = await box.run(["export", file, "--to", "nexor", "--draft", "--out", "out"]);
  expect([exported.code, exported.stderr]).toEqual([2, expect.stringContaining("takes 200 at most")]);
});

test.each([
  ["```yaml\nformat: 1\nname: Bills\n```", "line 1: take out the ```"],
  ["// saved on Monday\nformat: 1\nname: Bills", "line 1: take out this comment"],
  ["format:\u00a01\nname: Bills", "line 1: there is a non-breaking space"],
  ['format: "1"\nname: Bills', "line 1: format: write this number without quotes"],
  [
    'format: 1\nname: Bills\nnever: [{ text: a lot, guard: { tools: [pay], where: [{ arg: n, op: ">", value: "5" }] } }]',
    "compares numbers",
  ],
])("a pasted file's fault is named: %j", (text, cause) => {
  expect(() => parseSpec(text, "bills.yaml")).toThrow(cause);
});

test("what came in is the same whatever its line ends", async () => {
  const agent = await payingAgent({ model: () => ({ calls: [handOver()] }) });
  const { run } = await agent.json("run", "bills", "--file", agent.write("in.txt", "Water\r\n40\reuros\r\n"));
  expect((await agent.json("runs", run)).input).toBe("Water\n40\neuros");
});

test("a job of 60 steps has the turns that it needs", async () => {
  const steps = Array.from({ length: 60 }, (_, at) => ({ id: `s${at}`, text: "look", reaches: ["look"] }));
  const server = await modelServer(scriptedAgent(steps.flatMap(({ id }) => [call("look"), finish(id)])));
  const box = sandbox(server.env());
  box.write("long.json", {
    format: 1,
    name: "Long",
    steps,
    tools: [{ name: "look", effect: "read", description: "" }],
  });
  box.write("cases.jsonl", JSON.stringify({ input: "Go", results: [{ tool: "look", result: "Fine" }] }));
  const { json } = await box.run(["simulate", "long.json", "cases.jsonl", "--json"]);
  expect(json().cases).toMatchObject([{ outcome: "done" }]);
}, 60_000);

test("among many agents, a tool that changed is reported until a new version has it", async () => {
  const agent = await payingAgent();
  for (let copy = 0; copy < 20; copy++) cpSync(agentPath("bills"), agentPath(`bills-${copy}`), { recursive: true });
  expect((await agent.json("tools", "classify", "read_text_file", "write")).changed).toHaveLength(21);
  const tools = agent.spec.tools.map((tool) => (tool.effect === "read" ? { ...tool, effect: "write" } : tool));
  agent.approve({ tools });
  expect((await agent.json("tools")).changed).toHaveLength(20);
});
