import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { entering } from "../src/autonomy/trust.ts";
import { windowStart } from "../src/live/calendar.ts";
import { crontabLine, dueTime } from "../src/live/crontab.ts";
import { offerReply } from "../src/live/decisions.ts";
import { loadRun, OwnedRun } from "../src/live/owned-run.ts";
import { liveWorld } from "../src/live/world.ts";
import { Driver } from "../src/runner/driver.ts";
import { driveRun } from "../src/runner/loop.ts";
import { specSchema } from "../src/spec/spec.ts";
import { saveApproved } from "../src/store/agents.ts";
import { privatePath } from "../src/store/database.ts";
import { erasePlaces, placesMatching } from "../src/store/erasure.ts";
import { openItems } from "../src/store/inbox.ts";
import { runWith } from "../src/store/runs.ts";
import { writeTrust } from "../src/store/trust.ts";
import { sharedHome } from "./support/books.ts";
import { modelAt } from "./support/model-request.ts";
import { modelServer } from "./support/model-server.ts";
import { call, finish, noMore, round, scriptedAgent } from "./support/scripted-agent.ts";

const properties = { order: { type: "string" }, amount: { type: "number" }, kind: { type: "string" } };
const tools = [{ name: "pay", effect: "write", description: "Pay.", inputSchema: { type: "object", properties } }];
const OK = { kind: "result", reply: { content: [] } };
const eraseAll = () => erasePlaces(placesMatching({ agent: "a" }), "agent");
const banning = (tally, where?) => ({ never: [{ text: "no", guard: { tools: ["pay"], where, tally } }] });

function approved(job, stage = "autonomous") {
  const spec = specSchema.parse({ format: 1, name: "a", tools, ...job });
  const version = saveApproved("a", spec);
  writeTrust("a", entering(stage, version));
  return { agent: "a", version, spec };
}

/** One call in a run of its own: "allow", "block", or the gate's doubt. */
async function pay(pinned, args, outcome = OK) {
  const run = OwnedRun.begin({ ...pinned, driver: "host", input: "" });
  const driver = new Driver(run.course, liveWorld(run, { toolbox: { call: async () => outcome } }));
  const [{ verdict, causes }] = await driver.move(call("pay", args));
  run.leave();
  return causes[0]?.doubts?.[0]?.kind ?? verdict;
}

test("never twice outlives erasure and versions, counts a write in doubt, and keeps nothing readable", async () => {
  sharedHome();
  const rule = banning({ over: 1, same: "order", within: "ever" });
  const first = approved(rule);
  expect(await pay(first, { order: "zebra-1" }, { kind: "toolError", reply: { content: [] } })).toBe("allow");
  expect(await pay(first, { order: "zebra-1" })).toBe("allow");
  expect(await pay(first, { order: "zebra-2" }, { kind: "unknown", reason: "Timed out." })).toBe("allow");
  eraseAll();
  // Read by another process, since closing the file in this one would drop its locks.
  const files = readdirSync(privatePath()).filter((name) => name.startsWith("sayback.db"));
  expect(files.filter((name) => execFileSync("cat", [privatePath(name)]).includes("zebra"))).toEqual([]);

  const second = approved({ ...rule, name: "renamed" });
  const verdicts = [];
  for (const order of [" ZEBRA-1", "zebra-2", "zebra-3"]) verdicts.push(await pay(second, { order }));
  expect(verdicts).toEqual(["block", "block", "allow"]);
});

test("a new version's tally counts earlier calls from their runs, and is unknown where those are erased", async () => {
  sharedHome();
  const first = approved({});
  await pay(first, { order: "1", amount: 0.1, kind: "card" });
  await pay(first, { order: "2", amount: 9, kind: "cash" });
  const cards = approved(
    banning({ sum: "amount", over: 0.3, within: "ever" }, [{ arg: "kind", op: "=", value: "card" }]),
  );
  expect(await pay(cards, { order: "3", amount: 0.21, kind: "card" })).toBe("block");
  expect(await pay(cards, { order: "3", amount: 0.2, kind: "card" })).toBe("allow");
  eraseAll();
  expect(await pay(cards, { order: "4", amount: 0.01, kind: "card" })).toBe("block");

  expect(await pay(approved(banning({ sum: "amount", over: 1000, within: "ever" })), { amount: 1 })).toBe(
    "unknownTally",
  );
  expect(await pay(approved(banning({ over: 1, same: "order", within: "ever" })), { order: "9" })).toBe("unknownTally");
  const counting = approved(banning({ over: 4, within: "ever" }));
  expect([await pay(counting, {}), await pay(counting, {})]).toEqual(["allow", "block"]);
});

test("a day turns at midnight in the agent's zone", async () => {
  sharedHome();
  vi.useFakeTimers({ toFake: ["Date"] });
  onTestFinished(() => vi.useRealTimers());
  const pinned = approved({
    ...banning({ over: 1, within: "day" }),
    trigger: { kind: "manual", timezone: "Asia/Tokyo" },
  });
  const verdicts = [];
  for (const at of ["01T23:30", "02T14:59", "02T15:00"]) {
    vi.setSystemTime(`2027-03-${at}Z`);
    verdicts.push(await pay(pinned, {}));
  }
  expect(verdicts).toEqual(["allow", "block", "allow"]);
});

test.each([
  ["day", "America/Santiago", "2026-09-06T15:00Z", "2026-09-06T04:00Z"],
  ["day", "Asia/Kathmandu", "2027-01-02T18:15Z", "2027-01-02T18:15Z"],
  ["week", "Europe/Lisbon", "2027-03-28T22:59Z", "2027-03-22T00:00Z"],
  ["month", "Pacific/Kiritimati", "2026-12-31T10:00Z", "2026-12-31T10:00Z"],
])("the %s in %s that holds %s began at %s", (within, zone, now, start) => {
  expect(windowStart(within, zone, Date.parse(now))).toBe(Date.parse(start));
});

test("a batch reads back as it was after every transition, and a reply that is erased ends the wait", async () => {
  sharedHome();
  const steps = [{ id: "pay", text: "pay", reaches: ["pay"] }];
  const pinned = approved({ steps, repeat: { each: "bill", from: "pay", through: "pay" } }, "copilot");
  const run = OwnedRun.begin({ ...pinned, driver: "model", input: "two bills" });
  const live = liveWorld(run, { toolbox: { call: async () => OK } });
  function commit(state, change) {
    const result = live.commit(state, change);
    expect(loadRun(runWith(run.row.id)).state).toEqual(JSON.parse(JSON.stringify(state)));
    return result;
  }
  const turns = [round("A"), finish("pay"), call("pay"), round("B"), call("pay"), noMore(), finish("pay")];
  const model = modelAt(await modelServer(scriptedAgent(turns)), "anthropic");
  const drive = () => driveRun({ ...run.course, model, world: { ...live, commit } });
  const { waits } = await drive();
  const approve = (wait) => offerReply(pinned, openItems()[0], wait, { approved: true, from: "staff" });
  approve(waits[0]);
  expect((await drive()).waits).toEqual([waits[1]]);
  expect(run.course.state.rounds[1].ending).toEqual({ kind: "done" });

  approve(waits[1]);
  eraseAll();
  await expect(new Driver(run.course, live).catchUp()).rejects.toThrow("erased");
});

test("a crontab line keeps to the agent's zone, and survives cron's and the shell's reading", () => {
  sharedHome();
  const line = (timezone, cron = "0 9 * * 1-5") => crontabLine({ cron, timezone }, ["echo", "it's 5%"], { A: "b c" });
  const [, command] = /^0 9 \* \* 1-5 (.*)$/.exec(line("UTC"));
  expect(command).not.toMatch(/(?<!\\)%/);
  const printed = execFileSync("sh", ["-c", command.replaceAll("\\%", "%")], { encoding: "utf8" });
  expect(printed).toMatch(/^it's 5% --quiet --id \d{4}-\d\d-\d\dT\d\d:\d\d\n$/);
  expect(line("Asia/Kolkata")).toMatch(/^30 \* \* \* \* .* --if-due$/);
  expect(line("UTC", "15 9 L * *")).toMatch(/^15 \* \* \* \* .* --if-due$/);

  const due = (now) => dueTime({ cron: "0 9 * * 1-5", timezone: "Asia/Kolkata" }, Date.parse(now))?.toISOString();
  expect([due("2027-01-04T03:30:02Z"), due("2027-01-04T04:30Z"), due("2027-01-03T03:30Z")]).toEqual([
    "2027-01-04T03:30:00.000Z",
    undefined,
    undefined,
  ]);
});
