import type { HistoryEntry } from "../../src/gate/whatif.ts";

export interface Order {
  order_id: string;
  user_id: string;
  status: string;
}

export interface Database {
  users: Record<string, { email: string }>;
  orders: Record<string, Order>;
  products: Record<string, unknown>;
}

export interface Action {
  name: string;
  arguments: Record<string, string>;
}

/** The status in which each write leaves an order. */
const LEAVES: Record<string, string> = {
  cancel_pending_order: "cancelled",
  modify_pending_order_items: "pending (item modified)",
  return_delivered_order_items: "return requested",
  exchange_delivered_order_items: "exchange requested",
};

/** One conversation against the shop's records. */
export class Conversation {
  readonly history: HistoryEntry[] = [];
  private readonly statuses = new Map<string, string>();

  constructor(
    private readonly database: Database,
    readonly userId: string,
  ) {
    this.history.push({
      tool: "find_user_id_by_email",
      args: { email: database.users[userId]?.email },
      result: userId,
    });
  }

  order(id: string): Order | undefined {
    const order = this.database.orders[id];
    return order && { ...order, status: this.statuses.get(id) ?? order.status };
  }

  /** What an agent would look up before a write. The tasks list only the calls that they are scored on. */
  lookups(order: Order | undefined): HistoryEntry[] {
    const user = { tool: "get_user_details", args: { user_id: this.userId }, result: this.database.users[this.userId] };
    return order ? [user, { tool: "get_order_details", args: { order_id: order.order_id }, result: order }] : [user];
  }

  write({ name, arguments: args }: Action): void {
    this.history.push(...this.lookups(this.order(args.order_id ?? "")), { tool: name, args, result: {} });
    const status = LEAVES[name];
    if (status) this.statuses.set(args.order_id ?? "", status);
  }
}
