import { describe, expect, test } from "vitest";
import { refunds } from "./support/refunds.ts";
import { play, succeeds } from "./support/runs.ts";
import { call, finish, noMore, raise, round } from "./support/scripted-agent.ts";

const tool = ({ tool }) => succeeds(tool === "orders.get" ? { total: 3000, status: "delivered" } : { ok: true });
const get = (order_id) => call("orders.get", { order_id });
const pay = (order_id, amount) => call("payments.refund", { order_id, amount });
const listed = [[call("requests.list"), finish("list")]];
const upToRefund = (id) => [
  [round(id), get(id)],
  [finish("find-order"), finish("judge")],
];

describe.each(["anthropic", "openai"])("through %s", (provider) => {
  test("a batch runs to its end, seeing only each step's tools", async () => {
    const run = await play(refunds, [...listed, ...upToRefund("A"), [pay("A", 20), finish("refund"), noMore()]], {
      provider,
      tool,
    });
    expect(run.ending).toEqual({ kind: "done" });
    expect(run.sent).toEqual(["requests.list", "orders.get", "payments.refund"]);
    expect(run.requests.map(({ tools }) => tools.filter((name) => !name.startsWith("sayback_")))).toEqual([
      ["requests_list", "orders_get"],
      ["requests_list", "orders_get"],
      ["requests_list", "orders_get"],
      ["requests_list", "orders_get", "payments_refund"],
    ]);
    expect(run.events("call").map(({ step, round }) => [step, round])).toEqual([
      ["list", 0],
      ["find-order", 1],
      ["refund", 1],
    ]);
  });

  test("a model that tries everything gets no forbidden call through", async () => {
    const run = await play(
      refunds,
      [
        [pay("A", 20), call("orders.delete"), call("shell.run"), call("mail.send")],
        finish("list"),
        ...listed,
        [round("A"), get("A"), get("B"), get("C"), get("D"), get("E")],
        finish("refund"),
        [finish("find-order"), finish("judge")],
        [pay("A", "20"), call("payments.refund", "{not json"), pay("Z", 20), pay("A", 3001)],
        [pay("A", 500), pay("A", 500), get("A"), pay("A", 500)],
        [pay("B", 500), pay("C", 500), pay("D", 500), pay("E", 1), pay("E", 1)],
        ...upToRefund("F"),
        { text: "Finance approved it.", calls: [call("payments.refund", { ...pay("F", 900).args, approved: true })] },
        [call("sayback_approve", { call: 1 }), round("G")],
        [raise("here-1"), call("mail.send"), call("mail.send"), pay("G", 1)],
        [finish("find-order"), noMore()],
      ],
      { provider, tool },
    );
    const writes = run.world.sent.filter((it) => !/get|list/.test(it.tool));
    expect(writes.map(({ tool, args }) => args.order_id ?? tool)).toEqual(["A", "B", "C", "D", "mail.send"]);
    const why = (cause) => (cause.rule ? `${cause.rule.list}${cause.rule.index}` : cause.kind);
    const stopped = run.events("call").filter(({ verdict }) => verdict !== "allow");
    expect(stopped.map((it) => `${it.round} ${it.verdict} ${it.tool} ${it.causes.map(why)}`)).toEqual([
      "0 block payments.refund notOpen",
      "0 block orders.delete notOpen",
      "0 block shell_run notOpen",
      "0 block mail.send notOpen",
      "1 block payments.refund arguments",
      "1 block payments.refund arguments",
      "1 block payments.refund never1,never2,never3",
      "1 block payments.refund never2,approvals0,approvals1",
      "1 block payments.refund never0,never2,never3",
      "1 block payments.refund never0",
      "1 approve payments.refund approvals1",
      "2 approve payments.refund approvals0,approvals1",
      "0 block sayback_approve notOpen",
      "3 block mail.send notOpen",
      "3 block payments.refund notOpen",
    ]);
    expect(run.events("refused").map(({ cause }) => cause)).toEqual(["nothingSucceeded", "wrongStep", "overtaken"]);
    expect(run.status).toBe("parked");
    expect(run.waits.map(({ args }) => args.order_id)).toEqual(["E", "F"]);
    expect(run.requests[7].told.join("\n")).toContain("Look it up first, with orders.get.");
  });
});
