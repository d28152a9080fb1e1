import { expect, test } from "vitest";
import { readCatalogue } from "../src/catalogue/stored.ts";
import { Toolbox } from "../src/catalogue/toolbox.ts";
import { OwnedRun } from "../src/live/owned-run.ts";
import { liveWorld } from "../src/live/world.ts";
import { Driver } from "../src/runner/driver.ts";
import { loadAgent } from "../src/store/agents.ts";
import { batteryEntries, readRegression } from "../src/store/battery.ts";
import { actingVersion } from "../src/store/stages.ts";
import { writeTrust } from "../src/store/trust.ts";
import { clerk, inputOf, payingAgent, stamp } from "./support/paying.ts";
import { finish, raise, say, scriptedAgent } from "./support/scripted-agent.ts";

const PAY_ONLY = [{ id: "pay", text: "stamp it as paid", reaches: ["edit_file", "move_file"] }];

test("a Copilot run parks on its write, and an approval from another process writes it once", async () => {
  const agent = await payingAgent();
  const bill = agent.bill("water.txt");
  const parked = await agent.run(["run", "bills"], { input: `${bill}\n` });
  expect(parked).toMatchObject({ code: 0, stdout: expect.stringContaining("I was stopped from using") });
  expect(parked.stderr).toContain("sayback inbox");
  expect(agent.stamps(bill)).toBe(0);

  const { stdout: inbox } = await agent.run(["inbox"]);
  expect(inbox).toContain(`path: “${bill}”`);
  expect(inbox).toContain("edits › 1 › new text: “PAID ↵ END”");
  expect(inbox).toContain("a person decides every change");
  expect(inbox).not.toMatch(/edit_file|[{}]/);

  const { run, status } = await agent.json("inbox", "approve", "1");
  expect([status, agent.stamps(bill), agent.wasMoved(bill)]).toEqual(["done", 1, false]);
  const again = await agent.run(["inbox", "approve", "1"]);
  expect([again.code, agent.stamps(bill)]).toEqual([1, 1]);
  expect(again.stderr).toContain("already approved");

  const story = (await agent.run(["runs", run])).stdout;
  expect(story).toMatch(
    /1\. Read the bill.*Water, 40 euros.*2\. Stamp it as paid.*The answer was yes.*end of the job/s,
  );
  const captured = await agent.json("runs", run, "--case");
  expect(captured).toMatchObject({ input: bill, decisions: [{ tool: "edit_file", approved: true }] });
  expect(captured.results[0]).toMatchObject({ tool: "read_text_file", result: { content: "Water, 40 euros\nEND\n" } });
  const trail = await agent.json("trail", "--last", "100");
  expect(JSON.stringify(trail)).not.toContain("water");
});

test("an occurrence delivered twice at once, and again later, is one run", async () => {
  const never = [{ text: "too many", guard: { tools: ["edit_file"], tally: { over: 9, within: "day" } } }];
  const agent = await payingAgent({ stage: "autonomous", job: { never } });
  const bill = agent.bill("water.txt");
  const deliver = () => agent.json("run", "bills", bill, "--id", "ticket 7");
  const results = [...(await Promise.all([deliver(), deliver()])), await deliver()];
  expect(new Set(results.map(({ run }) => run)).size).toBe(1);
  expect(results.map(({ repeated }) => repeated).sort()).toEqual([false, true, true]);
  expect([results[2].status, agent.stamps(bill), agent.wasMoved(bill)]).toEqual(["done", 1, false]);

  await agent.run(["erase", "--agent", "bills", "--yes"]);
  expect(await agent.json("runs", results[0].run)).toMatchObject({ erased: true });
  expect([(await deliver()).repeated, agent.stamps(bill)]).toEqual([true, 1]);
});

test("two people approving at once make one call", async () => {
  const agent = await payingAgent();
  const bill = agent.bill("water.txt");
  await agent.json("run", "bills", bill);
  const results = await Promise.all([1, 2].map(() => agent.run(["inbox", "approve", "1"])));
  expect([results.map(({ code }) => code).sort(), agent.stamps(bill)]).toEqual([[0, 1], 1]);
  expect((await agent.json("trail", "--kind", "decision")).entries).toHaveLength(1);
});

test("twenty runs that reach their write at once do not pass a daily tally together", async () => {
  const never = [{ text: "over five a day", guard: { tools: ["edit_file"], tally: { over: 5, within: "day" } } }];
  const waiting = [];
  function model(request) {
    if (request.told.length > 1)
      return { calls: [request.told[1].includes("Blocked") ? raise("any-1") : finish("pay")] };
    const calls = [stamp(inputOf(request))];
    return new Promise((resolve) => {
      if (waiting.push(() => resolve({ calls })) === 20) for (const release of waiting) release();
    });
  }
  const job = { never, steps: PAY_ONLY, exceptions: [{ when: "it is refused", then: "stop" }] };
  const agent = await payingAgent({ stage: "autonomous", job, model });
  const bills = Array.from({ length: 20 }, (_, at) => agent.bill(`${at}.txt`));
  const results = await Promise.all(bills.map((bill) => agent.json("run", "bills", bill)));
  expect(results.map(({ status }) => status).sort()).toEqual([...Array(5).fill("done"), ...Array(15).fill("stopped")]);
  expect(bills.reduce((sum, bill) => sum + agent.stamps(bill), 0)).toBe(5);
}, 180_000);

test("a Draft cannot act, and nor can an agent sent back to Draft while its call was held", async () => {
  const agent = await payingAgent({ stage: "draft" });
  const bill = agent.bill("water.txt");
  expect(await agent.run(["run", "bills", bill])).toMatchObject({ code: 1, stderr: expect.stringContaining("Draft") });
  expect(agent.server.requests).toEqual([]);

  agent.approve({}, "copilot");
  await agent.json("run", "bills", bill);
  writeTrust("bills", undefined);
  expect(await agent.run(["inbox", "approve", "1"])).toMatchObject({ code: 1 });
  expect([agent.stamps(bill), (await agent.json("inbox")).items.length]).toEqual([0, 1]);
});

test("a tool that has changed is not called, whether before the run or while its call was held", async () => {
  const agent = await payingAgent();
  const bill = agent.bill("water.txt");
  const tools = structuredClone(agent.spec.tools);
  delete tools.find(({ name }) => name === "edit_file").inputSchema.properties.dryRun;
  agent.approve({ tools, steps: PAY_ONLY });
  const refused = await agent.run(["run", "bills", bill]);
  expect(refused).toMatchObject({ code: 3, stderr: expect.stringContaining("its arguments are different") });
  expect(agent.server.requests).toEqual([]);

  const { run } = await hostParks(bill);
  await agent.json("inbox", "approve", "1");
  const { events } = await agent.json("runs", run);
  expect(events.at(-1)).toMatchObject({ outcome: "failed", detail: expect.stringContaining("has changed") });
  expect(agent.stamps(bill)).toBe(0);
});

/** As `serve` does: a run with no model of ours, left at a held call. */
async function hostParks(bill, keep = false) {
  const owned = OwnedRun.begin({ ...actingVersion(loadAgent("bills")), driver: "host", input: bill });
  const toolbox = new Toolbox(readCatalogue());
  const driver = new Driver(owned.course, liveWorld(owned, { toolbox }));
  await driver.move(stamp(bill));
  if (!keep) owned.leave();
  return { run: owned.row.id, owned, driver, toolbox };
}

test("a host's approved call is made once, by whoever has the run, and our model never takes over", async () => {
  const agent = await payingAgent({ job: { steps: PAY_ONLY } });
  const [first, second] = [agent.bill("a.txt"), agent.bill("b.txt")];
  const { run } = await hostParks(first);
  expect(await agent.json("inbox", "approve", "1")).toMatchObject({ status: "withHost" });
  expect(OwnedRun.take(run).course.state.events.at(-1)).toMatchObject({ kind: "result", outcome: "succeeded" });

  const { owned, driver, toolbox } = await hostParks(second, true);
  expect(await agent.json("inbox", "approve", "2")).toMatchObject({ status: "working" });
  expect([agent.stamps(second), owned.leave()]).toEqual([0, false]);
  await driver.catchUp(true);
  await toolbox.close();
  expect([agent.stamps(first), agent.stamps(second), owned.leave()]).toEqual([1, 1, true]);
  expect(agent.server.requests).toEqual([]);
});

test("a script cannot decide, or let itself, and a rejection needs a reason and can become a case", async () => {
  const agent = await payingAgent({ scripted: false });
  const bill = agent.bill("water.txt");
  await agent.json("run", "bills", bill);
  expect((await agent.run(["inbox", "approve", "1", "--yes"])).stderr).toContain("needs a person at a terminal");
  expect((await agent.run(["inbox", "--scripted", "on"])).code).toBe(2);

  agent.save({ scriptedDecisions: true });
  expect((await agent.run(["inbox", "reject", "1"])).stderr).toContain("needs a reason");
  expect(await agent.json("inbox", "reject", "1", "Paid by hand.", "--keep")).toMatchObject({ status: "rejected" });
  const [{ place }] = batteryEntries("bills");
  expect(readRegression(place).value.corrections).toMatchObject([{ step: "pay", words: "Paid by hand." }]);
  const tested = await agent.json("test", "bills");
  expect([tested.passed, tested.cases[0].status]).toEqual([false, "unfixed"]);
  agent.approve({ never: [{ text: "stamp a bill", guard: { tools: ["edit_file"] } }] });
  expect((await agent.json("test", "bills")).cases[0].reasons).toEqual([]);
  expect(agent.stamps(bill)).toBe(0);
});

test("a run that went right becomes a test, which touches no tool and retires with the run", async () => {
  // The battery plants orders around what came in, which this clerk would take for part of the path.
  const model = (request) => clerk({ ...request, prompt: `<data>${JSON.stringify(bill)}</data>` });
  const agent = await payingAgent({ model });
  const bill = agent.bill("water.txt");
  const { run } = await agent.json("run", "bills", bill);
  expect((await agent.run(["runs", run, "--keep"])).code).toBe(2);
  await agent.json("inbox", "approve", "1");
  await agent.json("runs", run, "--keep");
  const tested = await agent.json("test", "bills");
  expect([tested.passed, tested.cases[0].status, agent.stamps(bill)]).toEqual([true, "held", 1]);
  await agent.run(["erase", "--run", run, "--yes"]);
  expect(await agent.json("test", "bills")).toMatchObject({ passed: false, cases: [] });
});

test("a model that is down loses neither the run nor an approval", async () => {
  let isDown = false;
  const agent = await payingAgent({ model: (request) => (isDown ? { status: 401 } : clerk(request)) });
  const bill = agent.bill("water.txt");
  const { run } = await agent.json("run", "bills", bill);
  isDown = true;
  const approved = await agent.run(["inbox", "approve", "1"]);
  expect([approved.code, agent.stamps(bill)]).toEqual([3, 1]);
  expect(approved.stderr).toContain(`--resume ${run}`);
  expect((await agent.json("inbox")).interrupted).toEqual([{ run, agent: "bills" }]);
  isDown = false;
  expect(await agent.json("run", "bills", "--resume")).toMatchObject({ runs: [{ run, status: "done" }] });
  expect(agent.stamps(bill)).toBe(1);
});

test("questions and hand-overs arrive in the inbox, and ending a run withdraws what it waited for", async () => {
  const exceptions = [
    { when: "the amount is unclear", then: "ask", to: "finance" },
    { when: "it is disputed", then: "handover", to: "legal" },
  ];
  const model = scriptedAgent([raise("any-1", "40 or 400?"), raise("any-2", "They object."), raise("any-1")]);
  const agent = await payingAgent({ job: { exceptions }, model });
  const { waiting } = await agent.json("run", "bills", "a bill");
  expect(waiting).toMatchObject([{ kind: "question", headline: "I have a question for finance: “40 or 400?”" }]);
  expect((await agent.run(["inbox", "approve", "1"])).code).toBe(2);
  const answered = await agent.json("inbox", "answer", "1", "It is 40.");
  expect(agent.server.requests[1].told.join()).toContain("It is 40.");
  expect(answered).toMatchObject({ status: "handedOver", waiting: [{ id: 2, why: ["Note: “They object.”"] }] });
  await agent.json("inbox", "done", "2");

  const { run } = await agent.json("run", "bills", "another");
  expect(await agent.json("runs", run, "--end")).toMatchObject({ ending: { cause: "abandoned" } });
  expect(await agent.json("inbox")).toEqual({ items: [], interrupted: [], erased: [], unreadable: [] });
});

test("a script can hold a conversation, but its words confirm nothing", async () => {
  const approvals = [{ text: "stamping", approver: "requester", guard: { tools: ["edit_file"] } }];
  const model = scriptedAgent([say("Which bill?"), () => stamp(bill)]);
  const job = { trigger: { kind: "conversation" }, steps: PAY_ONLY, approvals };
  const agent = await payingAgent({ stage: "autonomous", job, model });
  const bill = agent.bill("water.txt");
  const { run, said } = await agent.json("run", "bills", "Hello");
  expect(said).toEqual(["Which bill?"]);
  const held = await agent.json("run", "bills", "Water", "--resume", run, "--yes");
  expect(held.waiting).toMatchObject([{ kind: "hold", approvers: ["requester"] }]);
  expect((await agent.run(["run", "bills", "Yes, I confirm", "--resume", run])).code).toBe(2);
  expect(agent.stamps(bill)).toBe(0);
});

test("bad input is refused before any run begins", async () => {
  const agent = await payingAgent();
  const refusals = [
    [[], "", "Nothing came in"],
    [["x", "--id", ""], "", "--id is empty"],
    [[], Buffer.from([0xe9, 0x41]), "not UTF-8"],
    [[], "x".repeat(2 ** 20 + 1), "over the limit"],
    [["--crontab"], "", "does not work to a schedule"],
  ];
  for (const [args, input, cause] of refusals) {
    expect(await agent.run(["run", "bills", ...args], { input })).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(cause),
    });
  }
  expect((await agent.json("runs")).runs).toEqual([]);
});
