import Big from "big.js";
import { describe, expect, test } from "vitest";
import { judge } from "../src/gate/judge.ts";
import { prepareGate } from "../src/gate/prepare.ts";
import { totalAmong } from "../src/gate/tallies.ts";
import { whatIf } from "../src/gate/whatif.ts";
import { parseSpec } from "../src/spec/file.ts";
import { openTools } from "../src/spec/open-tools.ts";
import { hardInterviewNames, interview } from "./support/interviews.ts";
import { lookedUp, refund, refunds } from "./support/refunds.ts";

test.each(hardInterviewNames)("%s: the reference gives every probe its labelled verdict", (name) => {
  const { reference, labels } = interview(name);
  const spec = reference();
  expect(labels.probes.length).toBeGreaterThan(0);
  expect(labels.probes.map((probe) => whatIf(spec, probe).verdict)).toEqual(labels.probes.map((it) => it.verdict));
});

const summary = ({ verdict, causes }) =>
  [verdict, ...causes.map((it) => (it.rule ? ruleSummary(it) : it.kind))].join(" ");
const ruleSummary = ({ rule, doubts }) => [rule.list + rule.index, ...doubts.map(({ kind }) => kind)].join(":");

describe("an agent that refunds orders", () => {
  const gate = prepareGate(refunds);
  const open = new Set(["orders.get", "payments.refund"]);
  function judged(call, calls, more = {}) {
    const earlier = calls.map((it) => ({ outcome: "succeeded", ...it }));
    const tallies = (query) => totalAmong(gate, earlier, query);
    return summary(judge(gate, call, { open, earlier, tallies, stage: "autonomous", ...more }));
  }

  test.each([
    ["at the limit", refund("A", 500), [lookedUp("A")], "allow"],
    ["a cent over", refund("A", 500.01), [lookedUp("A")], "approve approvals0"],
    ["more than was paid", refund("A", 600), [lookedUp("A", 599)], "block never2 approvals0"],
    ["not delivered", refund("A", 5), [lookedUp("A", 9, "lost")], "block never3"],
    ["another order looked up", refund("A", 5), [lookedUp("B")], "block never1 never2:notLookedUp never3:notLookedUp"],
    ["the latest lookup decides", refund("A", 5), [lookedUp("A", 9, "lost"), lookedUp("A")], "allow"],
    ["twice", refund("A", 5), [lookedUp("A"), refund("A", 5)], "block never0 never2:stale never3:stale"],
    ["twice, spelt otherwise", refund(" ａ", 5), [refund("A", 5), lookedUp("A")], "block never0"],
    ["twice, as a number", refund("7", 5), [refund(7, 5), lookedUp("7")], "block never0"],
    ["the day's total, exactly", refund("A", 0.1), [refund("B", 1999.7), refund("C", 0.2), lookedUp("A")], "allow"],
    ["past the day's total", refund("A", 0.11), [refund("B", 1999.9), lookedUp("A")], "approve approvals1"],
    [
      "a negative makes no room",
      refund("A", 2),
      [refund("B", 1999), refund("C", -900), lookedUp("A")],
      "approve approvals1",
    ],
    ["a number as text", refund("A", "900"), [lookedUp("A")], "block arguments"],
    ["a total as text", refund("A", 5), [lookedUp("A", "900")], "block never2:wrongType"],
    ["a tool that is not open", { tool: "mail.send", args: {} }, [], "block notOpen"],
    ["a name that every object has", { tool: "constructor", args: {} }, [], "block notOpen"],
  ])("%s", (_, call, earlier, expected) => expect(judged(call, earlier)).toBe(expected));

  test.each([
    ["unknown", "block never0"],
    ["inFlight", "block never0 never2:stale never3:stale"],
    ["failed", "allow"],
    ["blocked", "allow"],
    ["held", "allow"],
  ])("after a refund that is %s, and a fresh lookup", (outcome, expected) => {
    expect(judged(refund("A", 5), [{ ...refund("A", 5), outcome }, lookedUp("A")])).toBe(expected);
  });

  test("Copilot holds everything but reads", () => {
    expect(judged(refund("A", 5), [lookedUp("A")], { stage: "copilot" })).toBe("approve copilot");
    expect(judged(lookedUp("A"), [], { stage: "copilot" })).toBe("allow");
  });

  test("totals beyond the case are asked for, and never taken to be nothing", () => {
    const asking = (tallies) => judged(refund("A", 5), [lookedUp("A")], { tallies });
    const total = (certain) => ({ certain: Big(certain), doubtful: Big(0), negative: Big(0) });
    expect(asking(({ within }) => total(within === "day" ? 1995 : 0))).toBe("allow");
    expect(asking(({ within }) => total(within === "day" ? 1996 : 0))).toBe("approve approvals1");
    expect(asking(() => undefined)).toBe("block never0:unknownTally approvals1:unknownTally");
    expect(asking(() => JSON.parse("the database is locked"))).toBe("block error");
  });

  test("what is open follows the run", () => {
    const at = (position) => [...openTools(refunds, position)].sort().join(" ");
    const [exception] = refunds.steps[1].exceptions;
    expect(at({ step: "list", done: [] })).toBe("orders.get requests.list");
    expect(at({ step: "judge", done: ["find-order"] })).toBe("orders.get");
    expect(at({ step: "refund", done: ["list"] })).toBe("orders.get payments.refund requests.list");
    expect(at({ step: "find-order", done: ["refund"] })).toBe("orders.get");
    expect(at({ step: "refund", done: [], raised: { exception, spent: [] } })).toBe("mail.send orders.get");
    expect(at({ step: "refund", done: [], raised: { exception, spent: ["mail.send"] } })).toBe("orders.get");
    expect(at({ step: "gone", done: ["list"] })).toBe("");
    expect(openTools({ ...refunds, steps: [] }, { step: "work", done: [] }).size).toBe(refunds.tools.length);
  });
});

describe("a desk that serves one signed-in member", () => {
  const tool = (name, effect, ...args) => ({
    name,
    effect,
    inputSchema: { properties: Object.fromEntries(args.map((arg) => [arg, {}])) },
  });
  const changes = ["renew", "redirect"];
  const loan = (field) => ({ result: ["get_loan"], same: "loan_id", field });
  const never = [
    { ...loan("member"), op: "!=", value: { result: ["by_email", "by_card"] } },
    { ...loan("status"), op: "!=", value: "out" },
    { arg: "card", op: "in", not: true, ifGiven: true, value: loan("payments.card") },
  ].map((condition) => ({ text: "break the policy", guard: { tools: changes, where: [condition] } }));
  const tools = [
    ...[tool("by_email", "read", "email"), tool("by_card", "read", "number"), tool("get_loan", "read", "loan_id")],
    ...changes.map((name) => tool(name, "write", "loan_id", "card")),
  ];
  const spec = parseSpec(JSON.stringify({ format: 1, name: "Loans", never, tools }), "loans.yaml");

  const signIn = (member, email = member) => ({ tool: "by_email", args: { email }, result: member });
  const record = { member: "ana_1", status: "out", payments: [{ card: "c1" }, { card: "c2" }] };
  const got = (loan_id, more = {}) => ({ tool: "get_loan", args: { loan_id }, result: { ...record, ...more } });
  const moved = (loan_id) => ({ tool: "redirect", args: { loan_id }, result: "ok" });
  const reply = (text, isError) => ({ content: [{ type: "text", text }], isError });
  const ana = signIn("ana_1");

  test.each([
    ["her own loan", [ana, got("L1")], "allow"],
    ["no sign-in", [got("L1")], "block never0:notLookedUp"],
    ["someone else's loan", [signIn("bo_2"), got("L1")], "block never0"],
    ["a second member", [signIn("bo_2"), ana, got("L1")], "block never0:conflictingResults"],
    ["the same member twice", [ana, { tool: "by_card", args: { number: 4 }, result: "ana_1" }, got("L1")], "allow"],
    ["a failed sign-in first", [signIn(reply("Not found", true), "typo"), ana, got("L1")], "allow"],
    [
      "replies as a server sends them",
      [signIn(reply("ana_1\n"), "a"), { ...got("L1"), result: reply(JSON.stringify(record)) }],
      "allow",
    ],
    ["a write since the lookup", [ana, got("L1"), moved("L1")], "block never0:stale never1:stale never2:stale"],
    ["a fresh lookup between writes", [ana, got("L1"), moved("L1"), got("L1")], "allow"],
    ["a fresh lookup that says no", [ana, got("L1"), moved("L1"), got("L1", { status: "back" })], "block never1"],
    ["a write to another loan", [ana, got("L1"), got("L2"), moved("L2")], "allow"],
    ["a card that she has not used", [ana, got("L1", { payments: [] })], "block never2"],
  ])("%s", (_, history, expected) => {
    expect(summary(whatIf(spec, { tool: "renew", args: { loan_id: "L1", card: "c2" }, history }))).toBe(expected);
  });

  test("a call about several loans needs each looked up", () => {
    const verdict = (...looked) =>
      whatIf(spec, { tool: "renew", args: { loan_id: ["L1", "L2"] }, history: [ana, ...looked] }).verdict;
    expect(verdict(got("L1"), got("L2"))).toBe("allow");
    expect(verdict(got("L1"))).toBe("block");
    expect(verdict(got("L1"), got("L2", { status: "back" }))).toBe("block");
  });
});
