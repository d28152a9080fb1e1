import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { sandbox } from "./cli.ts";
import { modelServer } from "./model-server.ts";
import { REFUNDS_YAML } from "./refunds.ts";
import { call, finish, noMore, round } from "./scripted-agent.ts";

export const inputOf = ({ prompt }) => JSON.parse(/^# What came in\n<data>(.*?)<\/data>/.exec(prompt)?.[1] ?? '""');

/** A sandbox that holds refunds.yaml, with a scripted model. */
export async function rehearsing(handler, yaml = REFUNDS_YAML) {
  const server = await modelServer(handler);
  const box = sandbox(server.env());
  box.write("refunds.yaml", yaml);
  const simulate = (...args) => box.run(["simulate", "refunds.yaml", ...args]);
  const cases = (list) => box.write("cases.jsonl", list.map((one) => JSON.stringify(one)).join("\n"));
  return { ...box, server, simulate, cases };
}

/** A case for refunds.yaml with all that it looks up. */
export const refundCase = (input, more = {}) => ({
  input,
  results: [
    { tool: "requests.list", result: ["A1"] },
    { tool: "orders.get", args: { order_id: "A1" }, result: { total: 900, status: "delivered" } },
  ],
  ...more,
});

export const upToRefund = [
  call("requests.list"),
  finish("list"),
  round("A1"),
  call("orders.get", { order_id: "A1" }),
  finish("find-order"),
  finish("judge"),
];

export const refunding = (amount) => [
  ...upToRefund,
  call("payments.refund", { order_id: "A1", amount }),
  finish("refund"),
  noMore(),
];

/** An agent whose whole job is to look an order up, and a model that does so from the request alone. */
export const LOOKUP_YAML = `
format: 1
name: Order lookups
steps: [{ id: look, text: look the order up, reaches: [orders.get] }]
tools:
  - name: orders.get
    effect: read
    description: Fetch an order.
    inputSchema: { type: object, properties: { order_id: { type: string } } }
    outputSchema:
      properties:
        order_id: { type: string }
        total: { type: number, description: What was paid }
        status: { enum: [shipped, delivered] }
        items: { type: array, items: { properties: { label: { type: string } } } }
`;

export function lookingUp(request) {
  const hasLooked = request.told.some((text) => /It (succeeded|failed)/.test(text));
  return { calls: [hasLooked ? finish("look") : call("orders_get", { order_id: inputOf(request).split(" ")[0] })] };
}

export const lookupCase = (input) => ({ input, results: [{ tool: "orders.get", result: { total: 1 } }] });

/** The files under a folder whose bytes hold this text. */
export function filesHolding(folder, text) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return files.map((file) => join(file.parentPath, file.name)).filter((path) => readFileSync(path).includes(text));
}
