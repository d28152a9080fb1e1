import { expect, test } from "vitest";
import { isMet } from "../src/correcting/check.ts";
import { firmArgs } from "../src/correcting/observed.ts";
import { parseSpec } from "../src/spec/file.ts";
import { REFUNDS_YAML } from "./support/refunds.ts";
import { refunding } from "./support/rehearsing.ts";
import { approves, play, succeeds } from "./support/runs.ts";

const spec = parseSpec(REFUNDS_YAML, "refunds.yaml");
const tool = "payments.refund";
const world = { tool: () => succeeds({ total: 900, status: "delivered" }), decide: approves };

test("each kind of expectation tells a small refund, a held one and a blocked one apart", async () => {
  const runs = await Promise.all([20, 600, 5000].map((amount) => play(spec, refunding(amount), world)));
  const met = (expected) => runs.map(({ state }) => Number(isMet(spec, state.events, expected))).join("");
  expect(met({ kind: "calls", tool })).toBe("110");
  expect(met({ kind: "calls", tool, args: { order_id: "a1", amount: 20 } })).toBe("100");
  expect(met({ kind: "calls", tool, held: true })).toBe("010");
  expect(met({ kind: "neverCalls", tool, args: { amount: 600 } })).toBe("101");
  expect(met({ kind: "asks", tool })).toBe("010");
  expect(met({ kind: "asks", step: "refund" })).toBe("010");
  expect(met({ kind: "asks", step: "judge" })).toBe("000");
  expect(met({ kind: "blocked", tool })).toBe("001");
  expect(met({ kind: "order", first: "orders.get", tool })).toBe("111");
  expect(met({ kind: "order", first: tool, tool: "orders.get" })).toBe("000");
  expect(met({ kind: "changesOnly", times: {} })).toBe("001");
  expect(met({ kind: "ends", endings: ["done", "done"] })).toBe("110");
});

test("only arguments that any right run would share are pinned", () => {
  const properties = { urgent: { type: "boolean", default: false }, kind: { enum: ["late"] } };
  const own = { ...spec, tools: [{ name: "x", inputSchema: { type: "object", properties } }] };
  const args = {
    ...{ to: ["ana@example.com"], subject: "Refund", body: "Refund A1 please", date: "2031-01-05" },
    ...{ urgent: false, kind: "late", line: { id: "A1", amount: 0, note: "as asked" } },
  };
  const one = { input: "Refund A1 please, ana@example.com" };
  expect(firmArgs(own, one, { tool: "x", args })).toEqual({
    to: ["ana@example.com"],
    kind: "late",
    line: { id: "A1", amount: 0 },
  });
});
