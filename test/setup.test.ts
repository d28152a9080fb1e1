import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { play } from "../src/dialog/dialog.ts";
import { checkModels } from "../src/doctor/models.ts";
import { chooseConnection } from "../src/model/choose.ts";
import { askModel } from "../src/setup/ask-model.ts";
import { askServer } from "../src/setup/ask-server.ts";
import { planFromFlags } from "../src/setup/from-flags.ts";
import { carryOut } from "../src/setup/plan.ts";
import { openModel } from "../src/spend/paid-model.ts";
import { readSettings } from "../src/store/settings.ts";
import { memoryKeys, sharedHome } from "./support/books.ts";
import { sandbox } from "./support/cli.ts";
import { listingServer } from "./support/listing-server.ts";
import { failureOf, KEY, REQUEST } from "./support/model-request.ts";
import { modelServer } from "./support/model-server.ts";
import { openTerminal } from "./support/terminal.ts";

const connect = (server, ...more) => ["setup", "--provider", "openai", "--base-url", server.url, ...more];
const change = async (flags, keys) => carryOut(await planFromFlags(flags, await readSettings(), keys), keys);

test("the wizard offers the models of the server that is picked, and tries again when it has none", async () => {
  const [server, box] = [await listingServer([]), sharedHome()];
  const terminal = openTerminal(box, ["setup"]);
  await terminal.choose("Another address");
  await terminal.waitForPrompt("What is its address?");
  terminal.paste(server.url);
  await terminal.waitForPrompt(server.host);
  await terminal.press("enter");
  await terminal.choose("OpenAI's");
  await terminal.waitForPrompt("Where is its key?");
  expect(server.requests).toEqual([]);
  await terminal.choose("It needs no key");
  await terminal.waitForPrompt("lists no model");
  server.state.models = ["small", "large"];
  for (const label of ["Try again", "large", "Authoring and agents", "Save"]) await terminal.choose(label);
  expect(await terminal.exitCode()).toBe(0);
  expect(server.requests.map(({ method, url }) => `${method} ${url}`)).toEqual(["GET /v1/models", "GET /v1/models"]);
  for (const role of ["authoring", "agents"]) {
    expect(await chooseConnection(role)).toMatchObject({ model: "large", baseUrl: server.url, key: undefined });
  }
});

test("the wizard asks for a hosted model's key, its price, and ceilings in that currency", () => {
  const { result: server } = play(
    askServer({}, () => false),
    ["other", "https://models.example", "openai", "keychain", KEY],
  );
  expect(server).toEqual({
    name: "models.example",
    connection: { provider: "openai", baseUrl: "https://models.example/v1", keychain: true },
    key: KEY,
  });
  const replies = ["model:m", "agents", "0,5/2", "eur", "4", "1", "9", "save"];
  const { result: plan } = play(askModel({}, server, { models: ["m"] }), replies);
  expect(plan).toMatchObject({
    agents: { connection: "models.example", model: "m" },
    price: { host: "models.example", input: 0.5, output: 2, currency: "EUR" },
    ceilings: { run: { amount: 1, currency: "EUR" } },
  });
  expect(plan.authoring).toBeUndefined();
});

test("both roles point to one connection, authoring can be switched off, and each change is in the trail", async () => {
  const [server, box] = [await listingServer(["only"]), sharedHome()];
  await box.run(connect(server, "--connection", "mine"));
  await box.run(connect(server, "--for", "agents", "--model", "big", "--effort", "high", "--price", "1/2"));
  expect(box.settings()).toEqual({
    connections: { mine: { provider: "openai", baseUrl: server.url } },
    authoring: { connection: "mine", model: "only" },
    agents: { connection: "mine", model: "big", effort: "high" },
    prices: [{ model: "big", host: server.host, input: 1, output: 2, currency: "USD" }],
  });
  box.save({ ...box.settings(), ceilings: { run: { amount: 9, currency: "USD" } } });
  const env = { ANTHROPIC_API_KEY: KEY };
  expect((await box.run(["setup", "--no-authoring", "--json"], { env })).json()).toMatchObject({
    authoring: null,
    agents: { model: "big", price: { input: 1 } },
  });
  const { entries } = (await box.run(["trail", "--json"])).json();
  expect(entries.map(({ facts }) => `${facts.setting} ${facts.by}`)).toEqual([
    ...["connections.mine", "authoring", "agents", "agents", "prices"].map((name) => `${name} command`),
    "ceilings.run hand",
    "authoring command",
  ]);
});

test("ceilings at their usual figures follow the model's currency, and chosen ones get one command to mend", async () => {
  const [server, box] = [await listingServer(["m"]), sharedHome()];
  const after = async (...flags) => (await box.run([...flags, "--json"])).json();
  const inEuros = await after(...connect(server, "--price", "2/10", "--currency", "EUR"));
  expect(inEuros).toMatchObject({ ceilings: { authoring: { amount: 5, currency: "EUR" } }, warnings: [] });
  expect((await box.run(["doctor"])).code).toBe(0);
  await after("setup", "--run-ceiling", "1", "--simulation-ceiling", "3");
  expect(await after("setup", "--price", "2/10", "--currency", "BRL")).toMatchObject({
    ceilings: { authoring: { currency: "BRL" }, run: { amount: 1, currency: "EUR" } },
    warnings: [expect.stringContaining("--run-ceiling AMOUNT --simulation-ceiling AMOUNT --currency BRL")],
  });
});

test.each(["openai", "anthropic"])("%s is sent the role's effort and the keychain's key", async (provider) => {
  const [server, box, keys] = [await modelServer(() => "{}"), sharedHome(), memoryKeys()];
  await change({ provider, baseUrl: server.url, model: "m", effort: "high", key: KEY }, keys);
  await (await openModel("authoring", {}, keys))({ authoring: true }).complete(REQUEST);
  const [{ body, headers }] = server.requests;
  expect([headers.authorization, body.reasoning_effort ?? body.output_config.effort]).toEqual([
    `Bearer ${KEY}`,
    "high",
  ]);
  const files = readdirSync(box.home, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  for (const { parentPath, name } of files) expect(readFileSync(join(parentPath, name)).includes(KEY)).toBe(false);
});

test("a key goes only to its own connection's address", async () => {
  const [box, keys] = [sharedHome(undefined, { OPENAI_API_KEY: "for-one" }), memoryKeys()];
  const [one, two, three] = ["one", "two", "three"].map((name) => `https://${name}.example/v1`);
  const keyAt = async (baseUrl) => (await chooseConnection("authoring", { baseUrl }, keys)).key;
  await change({ provider: "openai", baseUrl: two, model: "m", connection: "two" }, keys);
  expect(await keyAt(two)).toBeUndefined();
  await change({ provider: "openai", baseUrl: one, model: "m", keyEnv: "OPENAI_API_KEY" }, keys);
  await change({ connection: "two", key: KEY }, keys);
  expect(await Promise.all([undefined, one, two, three].map(keyAt))).toEqual(["for-one", "for-one", KEY, undefined]);

  const saved = box.settings();
  box.save({ ...saved, connections: { ...saved.connections, two: { ...saved.connections.two, baseUrl: three } } });
  expect((await failureOf(keyAt(three))).message).toContain("no key for three.example");
  box.save(saved);
  await change({ remove: "two" }, keys);
  expect(keys.held.size).toBe(0);
});

test.each([
  [[], "no terminal"],
  [["--provider", "acme"], "no provider called"],
  [["--provider", "openai", "--base-url", "localhost:1", "--model", "m"], "http://"],
  [["--provider", "anthropic", "--key-env", "sk-secret"], "not its value"],
  [["--connection", "gone", "--model", "m"], "no connection called"],
  [["--model", "m"], "no connection"],
  [["--price", "2/10"], "no model to give a price to"],
  [["--provider", "anthropic", "--price", "2"], "IN/OUT"],
  [["--run-ceiling", "1,000"], "not an amount"],
  [["--run-ceiling", "1", "--currency", "dollars"], "not a currency"],
])("setup %j names the cause and writes nothing", async (flags, words) => {
  const box = sandbox();
  const { code, stderr } = await box.run(["setup", ...flags]);
  expect([code, existsSync(box.home)]).toEqual([2, false]);
  expect(stderr).toContain(words);
  expect(stderr).not.toContain("secret");
});

test("doctor passes a sound set-up, and says how to mend each fault", async () => {
  const [server, box] = [await listingServer(["m:latest", "n"], KEY), sharedHome(undefined, { MY_KEY: KEY })];
  await box.run(connect(server, "--model", "m", "--key-env", "MY_KEY", "--connection", "mine"));
  expect((await box.run(["doctor"])).code).toBe(0);
  expect(server.requests).toHaveLength(1);
  const wrongKey = await box.run(["doctor"], { env: { MY_KEY: "secret-but-wrong" } });
  expect(wrongKey).toMatchObject({ code: 1, stdout: expect.stringContaining("Put one in MY_KEY") });
  expect(wrongKey.stdout).not.toContain("secret");

  const said = async () => JSON.stringify((await checkModels(memoryKeys())).filter(({ status }) => status !== "ok"));
  await box.run(["setup", "--price", "2/10", "--run-ceiling", "0.01"]);
  expect(await said()).toContain("--run-ceiling");
  server.state.models = ["n", "o"];
  expect(await said()).toContain("does not list m. It offers n, o.");
  for (server.state.raw of ["<html>", "null", '{"data": 3}']) expect(await said()).toMatch(/check the address/i);
  await server.close();
  expect(await said()).toContain("Start the server");
  vi.stubEnv("SAYBACK_PROVIDER", "acme");
  expect(await said()).toContain("SAYBACK_PROVIDER");
});
