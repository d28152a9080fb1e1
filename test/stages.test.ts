import { rmSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { agentPath, draftPath, loadAgent, saveDraft } from "../src/store/agents.ts";
import { transaction } from "../src/store/database.ts";
import { recordBattery, recordReviewed } from "../src/store/evidence.ts";
import { actingVersion, recordDecision, stageFor } from "../src/store/stages.ts";
import { sharedHome } from "./support/books.ts";
import { refunds } from "./support/refunds.ts";
import { openTerminal } from "./support/terminal.ts";
import { approvedAgent } from "./support/trusting.ts";

let calls = 0;
const decide = (pinned, count, approved, from = "staff") =>
  Array.from({ length: count }, () =>
    recordDecision(pinned, { run: "r", call: calls++, tool: "payments.refund" }, { approved, from }),
  ).filter(Boolean);
const listed = async (box) => (await box.run(["list", "--json"])).json().agents[0];
const trail = async (box, kind) =>
  (await box.run(["trail", "--json", "--kind", kind])).json().entries.map((it) => it.facts);

test("leaving Draft takes a review, a battery and a person", async () => {
  const box = sharedHome();
  const { version } = approvedAgent("refunds", refunds, { reviewed: false, passed: false });
  const promote = (...flags) => box.run(["promote", "refunds", ...flags]);
  expect(() => actingVersion(loadAgent("refunds"))).toThrow("is a Draft");
  expect(await promote("--yes")).toMatchObject({ code: 1, stderr: expect.stringContaining("sayback simulate") });
  recordReviewed("refunds", version);
  expect(await promote("--yes")).toMatchObject({ code: 1, stderr: expect.stringContaining("sayback test refunds") });
  recordBattery("refunds", version, true, 0);
  expect(await listed(box)).toMatchObject({ stage: "draft", next: "sayback promote refunds" });
  expect((await promote()).code).toBe(2);
  expect((await promote("--yes", "--to", "autonomous")).code).toBe(1);
  expect((await promote("--yes", "--json")).json()).toMatchObject({ from: "draft", stage: "copilot", version });
  expect((await promote("--yes")).code).toBe(1);
  expect((await promote("--yes", "--to", "copilot")).code).toBe(0);
  expect(await trail(box, "promotion")).toMatchObject([{ from: "draft", to: "copilot", version, scripted: true }]);
});

test("Autonomous is suggested, taken by a person, and lost by itself", async () => {
  const box = sharedHome();
  const pinned = approvedAgent("refunds", refunds, { stage: "copilot" });
  expect([...decide(pinned, 30, true, "requester"), ...decide(pinned, 19, true)]).toEqual([]);
  expect(decide(pinned, 2, true)).toEqual([expect.stringContaining("sayback promote refunds")]);
  expect(stageFor(pinned, "payments.refund")).toBe("copilot");
  expect((await box.run(["list"])).stdout).toContain("Copilot\n  People agreed in 21 of 21 decisions. It is ready");

  expect((await box.run(["promote", "refunds", "--yes", "--json"])).json().held).toEqual(["orders.delete"]);
  expect([stageFor(pinned, "payments.refund"), stageFor(pinned, "orders.delete")]).toEqual(["autonomous", "copilot"]);
  expect((await box.run(["promote", "refunds", "--yes", "--release", "mail.send"])).code).toBe(2);
  await box.run(["promote", "refunds", "--yes", "--release", "orders.delete"]);
  expect(stageFor(pinned, "orders.delete")).toBe("autonomous");

  const undone = () => transaction(() => decide(pinned, 5, false) && expect.unreachable());
  expect(undone).toThrow();
  expect(stageFor(pinned, "orders.delete")).toBe("autonomous");
  expect([...decide(pinned, 3, true), ...decide(pinned, 2, false)]).toEqual([
    expect.stringContaining("3 of its last 5"),
  ]);
  expect(actingVersion(loadAgent("refunds"))).toMatchObject({
    stage: "copilot",
    notice: expect.stringContaining("by itself"),
  });
  expect(await trail(box, "demotion")).toMatchObject([{ from: "autonomous", to: "copilot", agreed: 3, of: 5 }]);
  const again = await box.run(["promote", "refunds", "--yes", "--to", "autonomous", "--json"]);
  expect(again.json()).toMatchObject({ stage: "autonomous", released: [] });
});

test("a new version inherits nothing, and the old one stops working alone", async () => {
  const box = sharedHome();
  const old = approvedAgent("refunds", refunds, { stage: "autonomous" });
  const next = approvedAgent("refunds", { ...refunds, never: refunds.never.slice(1) }, { passed: false });
  expect(actingVersion(loadAgent("refunds"))).toMatchObject({ version: old.version, stage: "copilot" });
  expect(stageFor(old, "payments.refund")).toBe("copilot");
  expect(await listed(box)).toMatchObject({ stage: "copilot", acting: old.version, next: "sayback test refunds" });
  recordBattery("refunds", next.version, true, 0);
  await box.run(["promote", "refunds", "--yes"]);
  decide(old, 25, true);
  expect(await listed(box)).toMatchObject({
    stage: "copilot",
    acting: next.version,
    evidence: { agreement: { of: 0 } },
  });

  const namesake = box.write("other.yaml", { ...refunds, name: "Refunds" });
  expect(() => actingVersion(loadAgent(namesake))).toThrow("is not the version");
  rmSync(agentPath("refunds"), { recursive: true });
  approvedAgent("refunds", { ...refunds, never: [] });
  expect(() => actingVersion(loadAgent("refunds"))).toThrow("is a Draft");
});

test("demotion asks nothing, even of an agent whose file is damaged", async () => {
  const box = sharedHome();
  approvedAgent("refunds", refunds, { stage: "autonomous" });
  writeFileSync(draftPath("refunds"), "steps: [");
  const stages = [];
  for (let time = 0; time < 3; time++) stages.push((await box.run(["demote", "refunds", "--json"])).json().stage);
  expect(stages).toEqual(["copilot", "draft", "draft"]);
  expect(await trail(box, "demotion")).toHaveLength(2);
  expect((await box.run(["demote", "nobody"])).code).toBe(2);
});

test("in a terminal, Enter alone does not promote, and a tool is released by its words", async () => {
  const box = sharedHome();
  const pinned = approvedAgent("refunds", refunds, { stage: "copilot" });
  for (const agrees of [false, true]) {
    const terminal = openTerminal(box, ["promote", "refunds"]);
    await terminal.waitFor("Delete an order");
    await terminal.press("down", "enter");
    await terminal.waitFor("Autonomous is not suggested yet");
    await terminal.press(...(agrees ? ["down"] : []), "enter");
    await terminal.waitFor(agrees ? "is now Autonomous" : "Nothing has changed");
    expect(stageFor(pinned, "orders.delete")).toBe(agrees ? "autonomous" : "copilot");
  }
});

test("among many agents, the list sees a draft change", async () => {
  const box = sharedHome();
  for (let number = 10; number < 32; number++) approvedAgent(`a${number}`, refunds);
  expect(await listed(box)).toMatchObject({ agent: "a10", state: "approved" });
  saveDraft("a10", { ...refunds, name: "Refund requestz" });
  expect(await listed(box)).toMatchObject({ name: "Refund requestz", state: "changed", next: "sayback approve a10" });
});
