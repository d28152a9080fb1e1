import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { openModel } from "../src/spend/paid-model.ts";
import { costOf, priceOf } from "../src/spend/prices.ts";
import { spendSince } from "../src/spend/report.ts";
import { readTrail, verifyTrail } from "../src/store/trail-reading.ts";
import { priced, sharedHome } from "./support/books.ts";
import { ROOT } from "./support/cli.ts";
import { failureOf, REQUEST } from "./support/model-request.ts";
import { modelServer } from "./support/model-server.ts";
import { openTerminal } from "./support/terminal.ts";

const EXAMPLE = join(ROOT, "examples/refund-requests");
const TOOLS = ["--tools", join(EXAMPLE, "tools.json")];
const NEW = ["new", "--answers", join(EXAMPLE, "answers.yaml"), ...TOOLS, "--json"];
const AUTHORING = { authoring: true };
/** REQUEST may write 100 tokens, so at these rates it reserves 1.00, and each token is a cent. */
const BY_OUTPUT = { input: 0, output: 10_000 };
const using = (output) => ({ text: "{}", usage: { input: 50, output } });
const total = () => spendSince("")[0];

async function books(handler, settings, provider) {
  const server = await modelServer(handler);
  const box = sharedHome(settings, server.env(provider));
  return { server, box, on: await openModel("agents") };
}

test("twenty processes at once never take the day past its ceiling", async () => {
  // The server bills each call the most that it may, and keeps its own account.
  let billed = 0;
  const { box } = await books(
    ({ body }) => {
      billed += body.max_tokens * 100;
      return { text: "{}", usage: { input: 50, output: body.max_tokens }, delayMs: 300 };
    },
    priced({ input: 0, output: 100 }, { authoring: 1.5 }),
  );
  const results = await Promise.all(Array.from({ length: 20 }, () => box.run(NEW)));

  expect(billed).toBeLessThanOrEqual(1_500_000);
  expect(billed).toBeGreaterThan(1_000_000);
  expect((await box.run(["spend", "--json"])).json().today.authoring).toEqual({
    amount: billed / 1e6,
    currency: "USD",
  });
  expect(results.filter(({ code }) => code !== 0 && code !== 4)).toEqual([]);
  const refused = results.filter(({ code }) => code === 4);
  expect(refused.length).toBeGreaterThan(5);
  for (const { stderr } of refused) expect(stderr).toMatch(/saved as a draft[\s\S]*--authoring-ceiling/);
  expect(new Set(results.map((result) => result.json().agent)).size).toBe(20);
  expect((await box.run(["trail", "--verify"])).code).toBe(0);
}, 180_000);

test("kill -9 in mid-call leaves the reservation counted", async () => {
  const { box, server } = await books(() => ({ hang: true }), priced({ input: 0, output: 100 }));
  const { child, done } = box.start(NEW);
  await vi.waitUntil(() => server.requests.length > 0, { timeout: 30_000 });
  child.kill("SIGKILL");
  await done;

  const { today, totals } = (await box.run(["spend", "--json"])).json();
  const sent = server.requests.reduce((sum, { body }) => sum + body.max_tokens * 100, 0) / 1e6;
  expect(today.authoring.amount).toBeGreaterThanOrEqual(sent);
  expect(totals[0].unsettled).toEqual(today.authoring);
  expect((await box.run(["trail", "--verify"])).code).toBe(0);

  await box.run(["setup", "--authoring-ceiling", String(today.authoring.amount)]);
  const before = server.requests.length;
  expect((await box.run(NEW)).code).toBe(4);
  expect(server.requests).toHaveLength(before);
});

test.each([
  ["a reply", using(7), 0.07, 0],
  ["a refusal", { ...using(3), stop: "refused" }, 0.03, 0],
  ["more than was reserved", using(150), 1.5, 0],
  ["a reply with no usage", { text: "{}", usage: { input: 0, output: 0 } }, 1, 1],
  ["a reply with nonsense for usage", { text: "{}", usage: { input: 9, output: "many" } }, 1, 1],
  ["a request turned down", { status: 401 }, 0, 0],
  ["three tries at a busy server", { status: 429, headers: { "retry-after": "0" } }, 0, 0],
  ["a gateway's timeout", { status: 504 }, 1, 1],
  ["three connections that break", { drop: "midway" }, 3, 3],
])("%s is settled", async (_, script, cost, unsettled) => {
  const { on, server } = await books(() => script, priced(BY_OUTPUT));
  await on(AUTHORING)
    .complete(REQUEST)
    .catch(() => {});
  expect(total()).toMatchObject({
    calls: server.requests.length,
    cost: { amount: cost },
    unsettled: { amount: unsettled },
  });
  expect(readTrail({ kind: "settlement", last: 9 })).toHaveLength(server.requests.length);
});

test("a server that is not there costs nothing", async () => {
  const { on, server } = await books(() => "{}", priced(BY_OUTPUT));
  await server.close();
  expect((await failureOf(on(AUTHORING).complete(REQUEST))).kind).toBe("unreachable");
  expect(total().cost.amount).toBe(0);
});

test("cached tokens are charged at their own rates, in the price's currency", async () => {
  const usage = {
    input_tokens: 1000,
    cache_read_input_tokens: 2000,
    cache_creation_input_tokens: 3000,
    output_tokens: 10,
  };
  const raw = { content: [{ type: "text", text: "{}" }], usage };
  const rates = { input: 2, output: 10, cacheRead: 0.1, cacheWrite: 3, currency: "EUR" };
  const { on, box, server } = await books(() => ({ raw }), priced(rates), "anthropic");
  expect((await failureOf(on(AUTHORING).complete(REQUEST))).message).toContain("priced in EUR");
  expect(server.requests).toEqual([]);

  await box.run(["setup", "--authoring-ceiling", "4", "--currency", "eur"]);
  await on(AUTHORING).complete(REQUEST);
  expect(total().cost).toEqual({ amount: 0.0113, currency: "EUR" });
});

test("a ceiling that is lowered holds at once in a process that is running", async () => {
  const { on, box, server } = await books(() => using(10), priced(BY_OUTPUT));
  await on(AUTHORING).complete(REQUEST);
  await box.run(["setup", "--authoring-ceiling", "0.5"]);
  expect((await failureOf(on(AUTHORING).complete(REQUEST))).kind).toBe("overCeiling");
  expect(server.requests).toHaveLength(1);
});

test("a call counts against its run and its simulation, and the refusal says which is full", async () => {
  const { on } = await books(() => using(100), priced(BY_OUTPUT, { run: 2, simulation: 3, authoring: 0 }));
  const call = (run) =>
    on({ agent: "a", run, simulation: "s" })
      .complete(REQUEST)
      .then(
        () => "sent",
        (failure) => failure.ceiling,
      );
  const outcomes = [];
  for (const run of ["r1", "r1", "r1", "r2", "r2"]) outcomes.push(await call(run));
  expect(outcomes).toEqual(["sent", "sent", "run", "sent", "simulation"]);
  expect(spendSince("", "run").map(({ name, cost }) => `${name} ${cost.amount}`)).toEqual(["r1 2", "r2 1"]);
  expect(readTrail({ kind: "refusal", agent: "a", last: 9 })).toHaveLength(2);
});

test("calls that only each other's reservations crowd out take turns", async () => {
  const { on } = await books(() => using(1), priced(BY_OUTPUT, { authoring: 1.5 }));
  await Promise.all(Array.from({ length: 30 }, () => on(AUTHORING).complete(REQUEST)));
  expect(total().cost.amount).toBe(0.3);
  expect(verifyTrail().fault).toBeUndefined();
});

test("an unpriced server on loopback is free, and still in the trail, which holds none of the words", async () => {
  const { on } = await books(() => "I have a dog.", { ceilings: { authoring: { amount: 0, currency: "EUR" } } });
  await on(AUTHORING).complete(REQUEST);
  expect(total()).toMatchObject({ calls: 1, cost: { amount: 0 } });
  expect(readTrail({ last: 9 }).map(({ kind }) => kind)).toEqual(["setting", "call", "settlement"]);
  expect(JSON.stringify(readTrail({ last: 9 }))).not.toContain("have a");
});

test("a model that is not on loopback is refused until it has a price", async () => {
  sharedHome();
  const { metersFor } = await import("../src/spend/meter.ts");
  const meter = (await metersFor({ provider: "openai", model: "m", baseUrl: "https://models.example/v1" }))(AUTHORING);
  const send = vi.fn();
  const failure = await failureOf(meter({ pass: "p", body: {}, maxOutputTokens: 1 }, send));
  expect(failure).toMatchObject({ kind: "unpriced", message: expect.stringContaining("sayback setup --price") });
  expect(send).not.toHaveBeenCalled();
});

test("prices come from the operator, then from the table of the provider at that address", async () => {
  const at = (baseUrl, model, settings = {}) => priceOf({ provider: "anthropic", baseUrl, model }, settings);
  const [own, usage] = ["https://api.anthropic.com", { inputTokens: 1000, outputTokens: 100 }];
  expect(costOf(await at(own, "claude-sonnet-5-6"), usage)).toBe(3000);
  expect(costOf(await at(own, "claude-haiku-5-5"), usage)).toBe(150);
  expect(costOf(await at(own, "claude-haiku-5-5"), { inputTokens: 200_000, outputTokens: 0 })).toBe(100_000);
  expect(await at("https://gateway.example", "claude-sonnet-5-6")).toBeUndefined();
  expect(await at(own, "claude-unheard-of")).toBeUndefined();
  const prices = [{ model: "m", host: "gateway.example", input: 1, output: 1, currency: "BRL" }];
  expect(await at("https://gateway.example", "m", { prices })).toMatchObject({ currency: "BRL" });
  expect(await at("https://other.example", "m", { prices })).toBeUndefined();
});

test("at the ceiling, the interview says so and goes on in the form", async () => {
  const { box, server } = await books(() => "{}", priced(BY_OUTPUT, { authoring: 0 }));
  const terminal = openTerminal(box, ["new", ...TOOLS]);
  await terminal.until(terminal.prompt);
  for (let answers = 1; !terminal.screen().includes("I cannot use the model"); answers++) {
    expect(answers).toBeLessThan(4);
    terminal.paste("Every weekday at nine.");
    const asked = terminal.prompt().split("\n")[0];
    await terminal.waitForPrompt("Every weekday at nine.");
    await terminal.press("enter");
    await terminal.until(() => terminal.prompt() && !terminal.prompt().startsWith(asked));
    await vi.waitUntil(() => readTrail({ kind: "refusal", last: 1 }).length, { timeout: 20_000 });
  }
  await terminal.waitForPrompt("spending limit");
  expect(terminal.highlighted()).toContain("Use the form");
  await terminal.press("enter");
  await terminal.until(() => terminal.highlighted() && !terminal.prompt().includes("spending limit"));
  expect(server.requests).toEqual([]);
});

test("the read-back gives an estimated cost, then a measured one, and an approval is in the trail", async () => {
  const { box, on } = await books((_, index) => using(index === 0 ? 10 : 30), priced(BY_OUTPUT));
  const trigger = { kind: "schedule", cron: "0 9,17 * * 1-5", timezone: "UTC", text: "twice a weekday" };
  const steps = [{ id: "think", text: "think it over", reaches: [] }];
  const file = box.write("job.json", {
    format: 1,
    name: "Job",
    language: "en",
    trigger,
    steps,
    closing: { text: "it is thought over" },
    never: [{ text: "be rude" }],
  });
  const cost = async (...flags) =>
    (await box.run(["read", file, ...flags])).stdout.split("What I cost")[1].replace(/\s+/g, " ");

  // One reply of 250 tokens, on 261 weekdays a year, twice.
  expect(await cost()).toMatch(
    /about USD 2.50 with scripted. That is an estimate.* 44 runs a month.* USD 108.75 a month/,
  );
  for (const run of ["r1", "r2"]) await on({ agent: "job", run }).complete(REQUEST);
  await on({ agent: "other", run: "r3" }).complete(REQUEST);
  expect(await cost("--volume", "1000")).toMatch(
    /USD 0.20 with scripted, measured over my last 2 runs.* USD 200.00 a month/,
  );

  const { digest } = (await box.run(["approve", file, "--yes", "--json"])).json();
  const { entries } = (await box.run(["trail", "--kind", "approval", "--json"])).json();
  expect(entries.map(({ facts }) => facts)).toEqual([{ agent: "job", version: digest, by: "script" }]);
});
