import { expect, test } from "vitest";
import { batteryEntries } from "../src/store/battery.ts";
import { payingAgent, stamp } from "./support/paying.ts";
import { finish, noMore, round, say, scriptedAgent } from "./support/scripted-agent.ts";
import { openTerminal } from "./support/terminal.ts";

async function reply(terminal, text) {
  terminal.type(text);
  await terminal.waitForPrompt(text);
  await new Promise((resolve) => setTimeout(resolve, 100));
  await terminal.press("enter");
}

test("a person rejects a held call with a reason, and keeps it as a case", async () => {
  const agent = await payingAgent({ scripted: false });
  const bill = agent.bill("water.txt");
  await agent.json("run", "bills", bill);
  const terminal = openTerminal(agent, ["inbox"]);
  await terminal.choose("1. Bills");
  await terminal.waitFor("new text: “PAID ↵ END”");
  await terminal.choose("Reject");
  await terminal.waitForPrompt("Why not?");
  await reply(terminal, "Paid by hand");
  await terminal.choose("Yes, keep it");
  expect(await terminal.exitCode()).toBe(0);
  expect(terminal.scrollback()).toContain("sayback test bills");
  expect([agent.stamps(bill), batteryEntries("bills").length]).toEqual([0, 1]);
});

test("a requester confirms on the spot, and staff's yes is acted on while the requester sits idle", async () => {
  const job = {
    trigger: { kind: "conversation" },
    steps: [{ id: "pay", text: "stamp it as paid", reaches: ["edit_file", "move_file"] }],
    repeat: { each: "request", from: "pay", through: "pay" },
    approvals: [{ text: "stamping", approver: "requester", guard: { tools: ["edit_file"] } }],
  };
  const turns = [round("water"), () => stamp(bill), say("Anything else?"), finish("pay"), noMore()];
  const agent = await payingAgent({ job, model: scriptedAgent(turns) });
  const bill = agent.bill("water.txt");
  const terminal = openTerminal(agent, ["run", "bills"]);
  await terminal.waitForPrompt("What would you like to say");
  await reply(terminal, "Pay the water");
  await terminal.choose("Yes, go ahead");
  await terminal.waitForPrompt("Your reply");
  expect(agent.stamps(bill)).toBe(0);

  const [{ id }] = (await agent.json("inbox")).items;
  await agent.json("inbox", "approve", String(id));
  await terminal.until(() => agent.stamps(bill) === 1);
  await terminal.waitForPrompt("Your reply");
  await terminal.press("enter");
  expect(await terminal.exitCode()).toBe(0);
  expect(terminal.scrollback()).toMatch(/Run \w+: done\./);
  expect(agent.stamps(bill)).toBe(1);
});
