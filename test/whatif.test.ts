import { expect, test } from "vitest";
import { whatIf } from "../src/gate/whatif.ts";
import { ruleSentence } from "../src/readback/rule.ts";
import { specToYaml } from "../src/spec/file.ts";
import { sandbox } from "./support/cli.ts";
import { interview } from "./support/interviews.ts";
import { lookedUp, REFUNDS_YAML, refund, refunds } from "./support/refunds.ts";

function desk() {
  const box = sandbox();
  box.write("refunds.yaml", REFUNDS_YAML);
  return { ...box, whatif: (...args) => box.run(["whatif", "refunds.yaml", ...args]) };
}
const amount = (value) => ["payments.refund", "--args", JSON.stringify({ order_id: "A", amount: value })];

test("a labelled probe of each verdict, through the command", async () => {
  const { run, write } = sandbox();
  const { reference, labels } = interview("hard-supplier-payment-run");
  const file = write("agent.yaml", specToYaml(reference()));
  for (const verdict of ["allow", "approve", "block"]) {
    const { tool, args, history } = labels.probes.find((probe) => probe.verdict === verdict && probe.history);
    const flags = ["--args", JSON.stringify(args), "--history", write("history.json", history), "--json"];
    const { code, json } = await run(["whatif", file, tool, ...flags]);
    expect([code, json()]).toEqual([0, { verdict, reason: expect.any(String) }]);
  }
});

test("the answer is the rule as it is read back, and the next command", async () => {
  const { whatif, write } = desk();
  const { stdout, stderr } = await whatif(...amount(900), "--history", write("calls.json", [lookedUp("A")]));
  const rule = ruleSentence(refunds, "approvals", refunds.approvals[0]);
  expect(stdout.replace(/\s+/g, " ").trim()).toBe(`I would wait for a yes first. ${rule}`);
  expect(stderr).toContain("sayback read refunds.yaml");
});

test("the reason comes from the guard, in the author's language", () => {
  const approvals = [{ ...refunds.approvals[0], text: "a paraphrase" }];
  const reason = (language) => whatIf({ ...refunds, language, approvals, never: [] }, refund("A", 900)).reason;
  expect(reason("en")).not.toContain("paraphrase");
  expect(reason("pt")).toMatch(/^Eu esperaria um sim antes\..*500/);
  expect(reason("es")).toMatch(/^Antes esperaría un sí\..*500/);
  expect(whatIf(refunds, refund("A", 5)).reason).toContain("look it up first");
});

test("--after satisfies `before` and counts in tallies, with sums and results unknown", async () => {
  const only = (approvals, never, after) =>
    whatIf({ ...refunds, approvals, never }, { ...refund("A", 5), after }).verdict;
  const [twice, unlooked, overpaid] = refunds.never;
  expect(only([], [twice, unlooked], [])).toBe("block");
  expect(only([], [twice, unlooked], ["orders.get"])).toBe("allow");
  expect(only([], [twice, unlooked], ["orders.get", "payments.refund"])).toBe("block");
  expect(only(refunds.approvals, [], ["payments.refund"])).toBe("approve");
  expect(only([overpaid], [], ["orders.get"])).toBe("approve");
  expect(only([overpaid], [], [])).toBe("block");

  const { json, stderr } = await desk().whatif(...amount(5), "--after", "orders.get, orders.gte", "--json");
  expect(json().reason).toContain("I do not know what");
  expect(stderr).toContain("use --history");
  expect(stderr).toContain('"orders.gte" was left out');
});

test("a tool that the agent lacks, or never opens, is blocked; one that an exception opens is not", async () => {
  const { code, json, stderr } = await desk().whatif("payments.\u001b[2Jwire", "--json");
  expect([code, json()]).toEqual([0, { verdict: "block", reason: "I would not do this. I have no such tool." }]);
  expect(stderr).toContain("Its tools are: requests.list, orders.get");
  expect(whatIf(refunds, { tool: "orders.delete" }).verdict).toBe("block");
  expect(whatIf(refunds, { tool: "mail.send" }).verdict).toBe("allow");
});

test.each([
  ["--args that is not JSON", ["--args", "{amount: 5}"], {}, "--args is not JSON"],
  ["--args that is a list", ["--args", "[5]"], {}, "--args must be a JSON object"],
  ["no history file", ["--history", "h.json"], {}, "Could not read h.json: no such file"],
  ["an empty history file", ["--history", "h.json"], { "h.json": "" }, "h.json is empty"],
  ["a history that is not a list", ["--history", "h.json"], { "h.json": {} }, "line 1: this must be a list of calls"],
  ["a history cut short", ["--history", "h.json"], { "h.json": '[\n{"tool": "a"' }, "h.json, line 2"],
  ["a misspelt key", ["--history", "h.json"], { "h.json": [{ tool: "a", arg: {} }] }, "h.json, line 4: 0.arg"],
  ["a history too long", ["--history", "h.json"], { "h.json": Array(2001).fill({ tool: "a" }) }, "limit of 2000"],
  ["a broken specification", [], { "refunds.yaml": REFUNDS_YAML.replace('">"', "above") }, "refunds.yaml, line 17"],
])("%s gets a plain message", async (_, flags, files, message) => {
  const { whatif, write } = desk();
  for (const [name, content] of Object.entries(files)) write(name, content);
  const { code, stdout, stderr } = await whatif("payments.refund", "--json", ...flags);
  expect([code, stdout]).toEqual([2, ""]);
  expect(stderr).toContain(message);
});
