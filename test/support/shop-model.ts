import { cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";
import { parse } from "yaml";
import { ROOT, sandbox } from "./cli.ts";
import { modelServer } from "./model-server.ts";
import { call, finish, noMore, raise, round } from "./scripted-agent.ts";

const EXAMPLE = join(ROOT, "examples/refund-requests");
export const DEMO = parse(readFileSync(join(EXAMPLE, "demo.yaml"), "utf8"));

/** The word numbers of a phrase in an interview's transcript, as a pass cites them. */
function at({ prompt }, phrase) {
  const words = [...prompt.matchAll(/(\d+)\|(\S+)/g)];
  const wanted = phrase.split(" ");
  const start = words.findIndex((_, from) => wanted.every((word, index) => words[from + index]?.[2].startsWith(word)));
  return [[Number(words[start]?.[1]), Number(words[start + wanted.length - 1]?.[1])]];
}

function readInterview(request, fields) {
  const cite = (phrase, rest) => ({ at: at(request, phrase), ...rest });
  const step = (id, phrase, tool) => cite(phrase, { id, text: phrase.toLowerCase(), tools: [tool] });
  if (fields.steps && fields.needs) {
    const steps = [
      step("s1", "fetch the waiting requests", "requests.list"),
      step("s2", "Find the order", "orders.get"),
      step("s3", "Compare it with the returns page", "handbook.search"),
      step("s4", "Pay the refund", "payments.refund"),
      step("s5", "Email the customer to say what we paid", "mail.send"),
      step("s6", "Close the request", "requests.close"),
    ];
    return { needs: [], steps, repeat: cite("for each request", { each: "request", from: "s2", through: "s6" }) };
  }
  if (fields.aside && !fields.rules?.items?.properties) return { aside: Array.from({ length: 40 }, (_, n) => n + 1) };
  if (fields.exceptions) {
    const missing = {
      when: "no order has that number",
      step: fields.exceptions.items.properties.step.enum[1],
      then: "stop",
    };
    return { exceptions: [cite("When no order has that number", missing)] };
  }
  if (fields.rules) {
    const guards = [{ tools: ["payments.refund"], where: [{ of: "amount", op: ">", value: 250 }] }];
    const rule = { kind: "approval", text: "a large refund", approver: "the shop manager", guards };
    return { rules: request.prompt.includes("first six answers") ? [cite("A refund above 250", rule)] : [] };
  }
  if (fields.kind) return cite("Monday to Friday", { kind: "schedule", text: "on weekdays", cron: "30 8 * * 1-5" });
  const numbers = [...request.prompt.matchAll(/(\d+)\|/g)].map(([, number]) => Number(number));
  return { at: [[numbers[0], numbers.at(-1)]], text: "each request is dealt with" };
}

function readCorrection({ schema }) {
  const steps = schema.properties.step.enum;
  return {
    step: steps.find((id) => id.startsWith("compare")) ?? steps[0],
    checks: [
      { kind: "raises", args: [] },
      { kind: "neverCalls", tool: "payments.refund", args: [] },
    ],
    exception: { when: "the goods arrived damaged", then: "handover", to: "the warehouse", tools: [] },
  };
}

/** The next move, from the request alone. `quirks.args` may rewrite a call's arguments. */
function move({ system, told }, quirks) {
  const all = told.join("\n");
  const last = (name) => [...all.matchAll(new RegExp(`"${name}":"?([^",}]+)`, "g"))].at(-1)?.[1];
  if (/You are between rounds/.test(told[0])) return /Round 1 began/.test(all) ? noMore() : round(last("request_id"));
  const [, step, tool] = /You are at step "([^"]+)".*\n(?:Its tools: ([\w.]+)\.)?/.exec(told[0]);
  if (/and have raised/.test(told[0].split("# Now")[1])) {
    const asking = call("mail.send", { to: [last("email")], subject: "Your receipt", body: "Please send it." });
    return told.length > 1 ? finish(step) : asking;
  }
  const own = system.split(`"${step}":`)[1].split(/\n\d+\. |\n\n/)[0];
  const damage = /Exception (here-\d+): if [^\n]*damaged/.exec(own)?.[1];
  if (damage && /cracked/.test(all)) return raise(damage);
  if (told.length > 1) return /^It failed/m.test(told.at(-1)) ? raise("here-1") : finish(step);
  const args = {
    "orders.get": { order_id: last("order_id") },
    "handbook.search": { query: "returns page" },
    "payments.refund": { order_id: last("order_id"), amount: Number(last("total")), reason: "other" },
    "mail.send": { to: [last("email")], subject: "Your refund", body: "We have paid it back." },
    "requests.close": { request_id: last("request_id") },
  }[tool];
  return tool ? call(tool, quirks.args?.(tool, args, all) ?? args) : finish(step);
}

/** Reads the example's interview and correction, and does its job. `quirks` can be changed between commands. */
export function shopModel(quirks = {}) {
  return (request) => {
    const own = quirks.reply?.(request);
    if (own) return own;
    const fields = request.schema?.properties;
    if (fields) return { json: fields.checks ? readCorrection(request) : readInterview(request, fields) };
    const { name, args } = move(request, quirks);
    return { calls: [{ name: name.replace(".", "_"), args }] };
  };
}

/** Each shop is rehearsed once, and later tests are given a copy of its home. */
const rehearsed = new Map();
afterAll(() => {
  for (const { copy } of rehearsed.values()) rmSync(copy, { recursive: true });
});

/** A sandbox in which the example is approved as refund-requests, and the demo's `first` cases have been rehearsed. */
export async function rehearsedShop({ edit = (yaml) => yaml, first = DEMO.cases.length } = {}) {
  const quirks = {};
  const server = await modelServer(shopModel(quirks));
  const box = sandbox(server.env());
  const yaml = edit(readFileSync(join(EXAMPLE, "agent.yaml"), "utf8"));
  box.write("agent.yaml", yaml);
  box.write(
    "cases.jsonl",
    DEMO.cases
      .slice(0, first)
      .map((one) => JSON.stringify(one))
      .join("\n"),
  );
  const sayback = (command, ...args) => box.run([command, "refund-requests", ...args]);
  const key = `${first} ${yaml}`;
  if (rehearsed.has(key)) cpSync(rehearsed.get(key).copy, box.home, { recursive: true });
  else {
    await box.run(["approve", "agent.yaml", "--yes"]);
    const { simulation } = (await sayback("simulate", "cases.jsonl", "--json")).json();
    const copy = mkdtempSync(join(tmpdir(), "sayback-"));
    cpSync(box.home, copy, { recursive: true });
    rehearsed.set(key, { simulation, copy });
  }
  const { simulation } = rehearsed.get(key);
  const draft = join(box.home, "agents/refund-requests/draft.yaml");
  const tested = async (...args) => {
    const { code, json } = await sayback("test", "--json", ...args);
    const report = json();
    return { code, ...report, statuses: report.cases.map(({ status }) => status).join(" ") };
  };
  return {
    ...box,
    server,
    quirks,
    sayback,
    simulation,
    tested,
    draftPath: draft,
    draft: () => parse(readFileSync(draft, "utf8")),
  };
}
