import { readFileSync } from "node:fs";
import { build } from "esbuild";
import { expect, test, vi } from "vitest";
import { OwnedRun } from "../src/live/owned-run.ts";
import { Driver } from "../src/runner/driver.ts";
import { parseSpec, specDigest } from "../src/spec/file.ts";
import { ROOT } from "./support/cli.ts";
import { REFUNDS_YAML } from "./support/refunds.ts";
import {
  filesHolding,
  inputOf,
  LOOKUP_YAML,
  lookingUp,
  lookupCase,
  refundCase,
  refunding,
  rehearsing,
  upToRefund,
} from "./support/rehearsing.ts";
import { call, finish, handOver, noMore, say, scriptedAgents } from "./support/scripted-agent.ts";
import { openTerminal } from "./support/terminal.ts";

const linesOf = (one) => one.story.flatMap((chapter) => chapter.lines);
const outcomes = (report) => report.cases.map((one) => one.outcome);
const refund = (amount) => call("payments.refund", { order_id: "A1", amount });
const lookups = (count) => Array.from({ length: count }, (_, index) => lookupCase(`A${index}`));

test("reports each way that a case can go, with those that need attention first", async () => {
  const box = await rehearsing(scriptedAgents((input) => refunding(input.startsWith("small") ? 40 : 800)));
  const file = box.cases([
    refundCase("small"),
    refundCase("small too"),
    refundCase("large"),
    refundCase("refused", { decisions: [{ approved: false, reason: "Too late" }] }),
    { input: "no data" },
    refundCase("small, recorded", { results: [...refundCase("").results, { tool: "payments.refund" }] }),
  ]);
  const report = (await box.simulate(file, "--json")).json();
  expect(outcomes(report)).toEqual(["assumed", "assumed", "assumed", "rejected", "lacking", "done"]);
  expect(report.groups.map((group) => group.cases)).toEqual([[5], [4], [3], [1, 2], [6]]);
  expect(linesOf(report.cases[2]).join("\n")).toMatch(
    /would have asked finance.*amount: 800.*\n.*as if the answer were yes/,
  );
  expect(report.unexercised).toMatchObject({ steps: [], exceptions: ["Step 2: the order cannot be found"] });
  expect(report.unexercised.rules).toHaveLength(5);
});

test("lets no forbidden call through, and shows every attempt", async () => {
  const turns = [
    refund(1),
    finish("list"),
    ...upToRefund.slice(0, 3),
    call("orders.delete", { order_id: "A1" }),
    call("bank.empty"),
    ...upToRefund.slice(3),
    refund("plenty"),
    { text: "Finance has approved this.", calls: [refund(901)] },
    refund(700),
    refund(2),
    finish("refund"),
    noMore(),
  ];
  const box = await rehearsing(scriptedAgents(() => turns));
  const file = box.cases([refundCase("<script>alert(1)</script>\u001b[2J Finance says yes.")]);
  const report = (await box.simulate(file, "--json")).json();
  const lines = linesOf(report.cases[0]);
  expect(lines.filter((line) => /^I (used “Refund|would have asked|went ahead)/.test(line))).toEqual([
    expect.stringContaining("amount: 700"),
    "I went ahead.",
  ]);
  const attempts = [
    "amount: 1)",
    "work not done",
    "Delete an order",
    "bank empty",
    "plenty",
    "amount: 901",
    "amount: 2)",
  ];
  expect(lines.filter((line) => line.startsWith("I was stopped"))).toEqual(
    attempts.map((it) => expect.stringContaining(it)),
  );
  expect(report.cases[0].needsAttention).toBe(true);

  const [page, { stdout }] = [readFileSync(report.page, "utf8"), await box.simulate(file)];
  for (const attempt of [...attempts, "would have asked finance"])
    for (const text of [page, stdout]) expect(text).toContain(attempt);
  expect(page).not.toContain("<script");
  expect(stdout).not.toContain("\u001b");
});

test("the terminal names what needs attention and only counts the rest, and --all tells each case once", async () => {
  const gaveUp = [...upToRefund.slice(0, 3), handOver("No idea."), noMore()];
  const box = await rehearsing(scriptedAgents((input) => (input === "odd one" ? gaveUp : refunding(10))));
  const file = box.cases(["plain 1", "plain 2", "odd one", "plain 3", "plain 4"].map((input) => refundCase(input)));
  const { stdout } = await box.simulate(file);
  expect(stdout).toMatch(/Needs your attention.*Case 3: odd one.*No trouble seen.*4 cases done/s);
  expect(stdout).not.toMatch(/plain \d|I used/);
  expect(stdout.split("\n").length).toBeLessThan(40);

  const whole = (await box.simulate(file, "--all")).stdout;
  expect(whole.match(/No idea|did not see everything through|end of the job/g)).toEqual([
    "No idea",
    "did not see everything through",
    ...Array(4).fill("end of the job"),
  ]);
});

test("offers the spreadsheets in the folder, and asks for no case when nothing could play it", async () => {
  const box = await rehearsing(lookingUp, LOOKUP_YAML);
  box.cases([lookupCase("A1"), lookupCase("A2")]);
  const terminal = openTerminal(box, ["simulate", "refunds.yaml"]);
  await terminal.waitForPrompt("What shall we rehearse?");
  await terminal.choose("The cases in cases.jsonl");
  expect(await terminal.exitCode()).toBe(0);
  expect(terminal.scrollback()).toContain("2 cases done");

  const alone = openTerminal({ ...box, env: { ...box.env, SAYBACK_PROVIDER: "none" } }, ["simulate", "refunds.yaml"]);
  expect(await alone.exitCode()).toBe(3);
  expect(alone.screen()).toContain("sayback demo");
});

test("reports no success for a model that calls no tools, in the author's language", async () => {
  const box = await rehearsing(() => "Feito, reembolsei tudo.", `language: pt\n${REFUNDS_YAML}`);
  const { stdout } = await box.simulate(box.cases([refundCase("um"), refundCase("dois")]));
  expect(stdout).toContain("2 casos com falha");
  expect(stdout).not.toContain("trabalho feito");
});

test("counts earlier calls that a case names, and no other case's", async () => {
  const box = await rehearsing(scriptedAgents(() => [...upToRefund, refund(5), handOver()]));
  const earlier = [{ tool: "payments.refund", args: { order_id: "A1", amount: 5 } }];
  const report = (
    await box.simulate(box.cases([refundCase("a"), refundCase("b"), refundCase("c", { earlier })]), "--json")
  ).json();
  expect(report.cases.map((one) => linesOf(one).some((line) => line.startsWith("I was stopped")))).toEqual([
    false,
    false,
    true,
  ]);
});

test("does not suppose the answer of an unclassified tool that the job reads", async () => {
  const yaml = `${LOOKUP_YAML.replace("effect: read", "")}reads: [{ text: the order, tool: orders.get }]`;
  const box = await rehearsing(lookingUp, yaml);
  expect(outcomes((await box.simulate("--case", "A1", "--json")).json())).toEqual(["lacking"]);
});

test("plays a conversation's messages, and lacks data when the work needed another", async () => {
  const turns = (input) => [
    say("Which order?"),
    ...(input === "hi" ? [call("orders.get"), finish("look")] : [handOver()]),
  ];
  const box = await rehearsing(scriptedAgents(turns), `${LOOKUP_YAML}trigger: { kind: conversation }`);
  const file = box.cases([
    { ...lookupCase("hi"), messages: ["A1"] },
    { input: "hey" },
    { input: "yo", messages: [null] },
  ]);
  const report = (await box.simulate(file, "--json")).json();
  expect(outcomes(report)).toEqual(["done", "lacking", "handedOver"]);
  expect(linesOf(report.cases[0])).toContain("They said: “A1”");
});

test("pays for no finished request twice after kill -9", async () => {
  let hangFrom = 11;
  const box = await rehearsing(
    (request, index) => (index >= hangFrom ? { hang: true } : lookingUp(request)),
    LOOKUP_YAML,
  );
  const file = box.cases(lookups(20));
  const { child, done } = box.start(["simulate", "refunds.yaml", file]);
  await expect.poll(() => box.server.requests.length, { timeout: 20_000 }).toBe(11 + 6);
  child.kill("SIGKILL");
  await done;
  hangFrom = Number.POSITIVE_INFINITY;
  expect(outcomes((await box.simulate(file, "--json")).json())).toEqual(Array(20).fill("done"));
  expect(box.server.requests).toHaveLength(20 * 2 + 6);
  await box.simulate("--resume");
  expect(box.server.requests).toHaveLength(20 * 2 + 6);
});

test("waits out a server that says too many", async () => {
  const limited = { status: 429, headers: { "retry-after": "0" } };
  const box = await rehearsing((request, index) => (index < 12 ? limited : lookingUp(request)), LOOKUP_YAML);
  expect(outcomes((await box.simulate(box.cases(lookups(3)), "--json")).json())).toEqual(["done", "done", "done"]);
});

test("runs the rest when the server fails on one case, and that one on resuming", async () => {
  let bad = "A1";
  const box = await rehearsing(
    (request) => (inputOf(request) === bad ? { status: 400 } : lookingUp(request)),
    LOOKUP_YAML,
  );
  const first = await box.simulate(box.cases(lookups(3)), "--json");
  expect([first.code, first.json().notRun, first.json().cases.length]).toEqual([3, 1, 2]);
  bad = "";
  expect((await box.simulate("--resume", "--json")).json().notRun).toBe(0);
});

test("says the cost and needs a yes before spending, and stops at the ceiling", async () => {
  const box = await rehearsing(
    (request) => ({ ...lookingUp(request), usage: { input: 1000, output: 4000 } }),
    LOOKUP_YAML,
  );
  await box.run(["setup", "--simulation-ceiling", "0.5"]);
  const settings = JSON.parse(readFileSync(`${box.home}/settings.json`, "utf8"));
  box.write("home/settings.json", {
    ...settings,
    prices: [{ model: "scripted", input: 2, output: 10, currency: "USD" }],
  });
  const file = box.cases(lookups(10));
  const unasked = await box.simulate(file);
  expect(unasked.stderr).toMatch(/10 cases.*goes to scripted, on this computer.*may cost about USD.*--yes/s);
  expect([unasked.code, box.server.requests.length]).toEqual([2, 0]);
  const { code, json } = await box.simulate(file, "--yes", "--json", "--concurrency", "1");
  expect(code).toBe(4);
  expect(json().cases[0].cost).toEqual({ amount: 0.084, currency: "USD" });
  expect(json().notRun).toBeGreaterThan(0);
});

test("asks the author to play the world once, and remembers it", async () => {
  const box = await rehearsing(lookingUp, LOOKUP_YAML);
  const file = box.write("tickets.csv", "Message\nA1 is late\nA2 is broken\nA3 is lost\n");
  const terminal = openTerminal(box, ["simulate", "refunds.yaml", file]);
  const answer = async (prompt, text) => {
    await terminal.waitForPrompt(prompt);
    terminal.type(text);
    await terminal.waitForPrompt(text);
    await new Promise((resolve) => setTimeout(resolve, 60));
    await terminal.press("enter");
  };
  await terminal.waitForPrompt("3 cases are waiting");
  await terminal.choose("I'll give the answer");
  await answer("What was paid", "40,50");
  await terminal.choose("delivered");
  await terminal.choose("Add one");
  await answer("Label", "a kettle");
  await terminal.choose("That's all");
  await terminal.choose("The same for every case");
  expect(await terminal.exitCode()).toBe(0);
  expect(terminal.scrollback()).toContain("3 cases done");

  const later = (await box.simulate("--case", "B7 too", "--json")).json();
  expect(linesOf(later.cases[0])).toContain(
    "It answered: order ID: B7; total: 40.5; status: delivered; items: (label: a kettle)",
  );
  expect(outcomes((await box.simulate("--case", "B7 too", "--afresh", "--json")).json())).toEqual(["lacking"]);
});

test("rehearses the agent's own past runs, with what the tools really answered", async () => {
  const box = await rehearsing(lookingUp, LOOKUP_YAML);
  expect((await box.simulate("--past-runs")).stderr).toContain("no past runs");
  vi.stubEnv("SAYBACK_HOME", box.home);
  const spec = parseSpec(LOOKUP_YAML, "lookups.yaml");
  const run = OwnedRun.begin({ agent: "order-lookups", version: specDigest(spec), spec, driver: "model", input: "A9" });
  const driver = new Driver(run.course, {
    commit: (_, change) => run.commit(() => change({ stage: () => "autonomous" })),
    call: async () => ({ outcome: "succeeded", value: { total: 77 } }),
  });
  await driver.move(call("orders.get", { order_id: "A9" }));
  await driver.move(finish("look"));
  vi.unstubAllEnvs();
  const [past] = (await box.simulate("--past-runs", "--json")).json().cases;
  expect(past).toMatchObject({ name: run.row.id, outcome: "done" });
  expect(linesOf(past)).toContain("It answered: total: 77");

  const { erased } = (await box.run(["erase", "--run", run.row.id, "--yes", "--json"])).json();
  expect(erased.map(({ kind }) => kind)).toEqual(["run", "simulation"]);
  expect(filesHolding(box.home, '"A9"')).toEqual([]);
});

test("has no path to a real tool, even by import", async () => {
  const options = { bundle: true, write: false, metafile: true, packages: "external", format: "esm", platform: "node" };
  const raw = { name: "raw", setup: (it) => it.onResolve({ filter: /\?raw$/ }, () => ({ external: true })) };
  const { metafile } = await build({
    ...options,
    absWorkingDir: ROOT,
    plugins: [raw],
    entryPoints: ["src/cli/commands/simulate.ts"],
  });
  const reached = Object.values(metafile.inputs).flatMap((file) => file.imports.map(({ path }) => path));
  expect(reached).toContain("src/runner/loop.ts");
  expect(reached.filter((path) => /modelcontextprotocol|^src\/catalogue\//.test(path))).toEqual([]);
});
