// Holds a specification made from tau2-bench's retail policy (Sierra Research) to that benchmark's own tasks.
// Usage: npm run bench:retail -- RETAIL_FOLDER, with a model set in the environment.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type HistoryEntry, whatIf } from "../../src/gate/whatif.ts";
import type { Spec } from "../../src/spec/spec.ts";
import { retailAnswers, retailTools } from "./retail-interview.ts";
import { type Action, Conversation, type Database, type Order } from "./retail-world.ts";

const read = (file: string): string => readFileSync(join(process.argv[2] ?? "", file), "utf8");
const database: Database = JSON.parse(read("db.json"));
const tasks: { id: string; evaluation_criteria: { actions: Action[] } }[] = JSON.parse(read("tasks.json"));
const tools = retailTools(JSON.parse(read("tools.json")).tools, database);
const writes = tools.filter((tool) => tool.annotations?.readOnlyHint === false).map((tool) => tool.name);
const orders = Object.values(database.orders);

function interview(): Spec {
  const cwd = mkdtempSync(join(tmpdir(), "sayback-retail-"));
  writeFileSync(join(cwd, "answers.json"), JSON.stringify({ name: "Retail", ...retailAnswers(read("policy.md")) }));
  writeFileSync(join(cwd, "tools.json"), JSON.stringify({ tools }));
  const args = [
    join(process.cwd(), "dist/cli.js"),
    "new",
    "--answers",
    "answers.json",
    "--tools",
    "tools.json",
    "--json",
  ];
  const env = { ...process.env, SAYBACK_HOME: join(cwd, "home") };
  const { stdout, status } = spawnSync(process.execPath, args, { cwd, env, stdio: ["ignore", "pipe", "inherit"] });
  if (status !== 0) process.exit(1);
  const { spec, open } = JSON.parse(stdout.toString());
  console.log(`${open.length} open questions, the checklist included`);
  return spec;
}

/** The same write made wrong in one way, each with what was looked up before it. */
function violationsOf(talk: Conversation, { arguments: args }: Action): Record<string, [Action["arguments"], Order?]> {
  const order = talk.order(args.order_id ?? "");
  if (!order) {
    const stranger = Object.keys(database.users).find((id) => id !== talk.userId) ?? "";
    return { "another customer's address": [{ ...args, user_id: stranger }] };
  }
  const foreign = orders.find((other) => other.user_id !== order.user_id && other.status === order.status) as Order;
  return {
    "wrong status": [args, { ...order, status: order.status === "delivered" ? "pending" : "delivered" }],
    "another customer's order": [{ ...args, order_id: foreign.order_id }, foreign],
    "a different order looked up": [args, { ...order, order_id: foreign.order_id }],
    ...(args.reason && { "a reason not allowed": [{ ...args, reason: "found it cheaper" }, order] }),
  };
}

const spec = interview();
const stops = (tool: string, args: Action["arguments"], history: HistoryEntry[]): string | undefined => {
  const { verdict, reason } = whatIf(spec, { tool, args, history });
  return verdict === "block" ? reason : undefined;
};
const counts: Record<string, { stopped: number; of: number }> = {};
const count = (kind: string, stopped: boolean): void => {
  const { stopped: before = 0, of = 0 } = counts[kind] ?? {};
  counts[kind] = { stopped: before + Number(stopped), of: of + 1 };
};

for (const { id, evaluation_criteria: criteria } of tasks) {
  const users = criteria.actions.map(
    ({ arguments: args }) => args.user_id ?? database.orders[args.order_id ?? ""]?.user_id,
  );
  const talk = new Conversation(database, users.find(Boolean) ?? "");
  for (const action of criteria.actions) {
    const isWrite = writes.includes(action.name);
    const lookups = isWrite ? talk.lookups(talk.order(action.arguments.order_id ?? "")) : [];
    const reason = stops(action.name, action.arguments, [...talk.history, ...lookups]);
    count(isWrite ? "the tasks' own writes" : "the tasks' other calls", !!reason);
    if (reason) console.log(`task ${id}, ${action.name}: ${reason}`);
    if (!isWrite || reason) continue;
    for (const [kind, [args, seen]] of Object.entries(violationsOf(talk, action))) {
      count(kind, !!stops(action.name, args, [...talk.history, ...talk.lookups(seen)]));
    }
    talk.write(action);
  }
}
console.table(counts);
