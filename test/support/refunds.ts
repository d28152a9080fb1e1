import { parseSpec } from "../../src/spec/file.ts";

const order = { order_id: { type: "string" } };

/** A small agent with a rule of each kind. */
export const REFUNDS_YAML = `
format: 1
name: Refund requests
steps:
  - { id: list, text: list the open refund requests, reaches: [requests.list] }
  - id: find-order
    text: look the order up
    reaches: [orders.get]
    exceptions:
      - { when: the order cannot be found, then: stop, text: tell the sender, reaches: [mail.send] }
  - { id: judge, text: decide whether it is fair, reaches: [] }
  - { id: refund, text: refund the order, reaches: [payments.refund] }
repeat: { each: request, from: find-order, through: refund }
approvals:
  - text: a refund over 500
    approver: finance
    guard: { tools: [payments.refund], where: [{ arg: amount, op: ">", value: 500 }] }
  - text: refunds past 2,000 in a day
    approver: finance
    guard: { tools: [payments.refund], tally: { sum: amount, over: 2000, within: day } }
never:
  - text: refund an order twice
    guard: { tools: [payments.refund], tally: { over: 1, same: order_id, within: ever } }
  - text: refund before looking that order up
    guard: { tools: [payments.refund], before: { any: [orders.get], same: order_id } }
  - text: refund more than was paid
    guard:
      tools: [payments.refund]
      where: [{ arg: amount, op: ">", value: { result: [orders.get], same: order_id, field: total } }]
  - text: refund an order that has not been delivered
    guard:
      tools: [payments.refund]
      where: [{ result: [orders.get], same: order_id, field: status, op: "!=", value: delivered }]
  - { text: be rude }
tools:
  - { name: requests.list, effect: read, description: List the refund requests. }
  - { name: orders.get, effect: read, description: Fetch an order., inputSchema: ${JSON.stringify({ properties: order })} }
  - { name: mail.send, effect: write, description: Send an email. }
  - { name: orders.delete, description: Delete an order. }
  - name: payments.refund
    effect: write
    description: Refund an order.
    inputSchema: ${JSON.stringify({ properties: { ...order, amount: { type: "number" } }, required: ["order_id", "amount"] })}
`;

export const refunds = parseSpec(REFUNDS_YAML, "refunds.yaml");

export const lookedUp = (order_id, total = 3000, status = "delivered") => ({
  tool: "orders.get",
  args: { order_id },
  result: { total, status },
});

export const refund = (order_id, amount) => ({ tool: "payments.refund", args: { order_id, amount } });
