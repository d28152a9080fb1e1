import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { chooseConnection } from "../src/model/choose.ts";
import { Problem } from "../src/problem.ts";
import { authoringModel } from "../src/spend/paid-model.ts";
import { sandbox } from "./support/cli.ts";
import { failureOf, REQUEST } from "./support/model-request.ts";
import { modelServer } from "./support/model-server.ts";

const KEYS = { ANTHROPIC_API_KEY: "secret-a", OPENAI_API_KEY: "secret-o" };
const SAVED = { provider: "openai", model: "saved", baseUrl: "http://localhost:1/v1" };
const SETTINGS = {
  connections: { mine: { provider: "openai", baseUrl: SAVED.baseUrl, keyVariable: "OPENAI_API_KEY" } },
  authoring: { connection: "mine", model: "saved" },
};
const openai = (address) => ({ SAYBACK_PROVIDER: "openai", SAYBACK_MODEL: "m", SAYBACK_BASE_URL: address });

afterEach(() => vi.unstubAllEnvs());

function given(env, settings) {
  const { home } = sandbox();
  for (const [name, value] of Object.entries({ SAYBACK_HOME: home, ...env })) vi.stubEnv(name, value);
  if (settings) {
    mkdirSync(home);
    writeFileSync(join(home, "settings.json"), typeof settings === "string" ? settings : JSON.stringify(settings));
  }
  return home;
}

test.each([
  {},
  { SAYBACK_PROVIDER: "None", ...KEYS },
  { ANTHROPIC_API_KEY: " " },
  { OPENAI_API_KEY: "for-other-work" },
])("there is no model, and nothing is written, with %j", async (env) => {
  const home = given(env);
  expect(await authoringModel({})).toBeUndefined();
  expect(existsSync(home)).toBe(false);
});

test("Anthropic's key is all the set-up needed", async () => {
  given({ ...KEYS, ANTHROPIC_BASE_URL: "http://localhost:1" });
  expect(await authoringModel({})).toMatchObject({
    name: "claude-sonnet-5-6",
    destination: { host: "api.anthropic.com", local: false },
  });
});

test("flags beat the environment, which beats the settings", async () => {
  given({}, SETTINGS);
  expect(await chooseConnection("authoring", {})).toMatchObject(SAVED);
  vi.stubEnv("SAYBACK_MODEL", "exported");
  expect(await chooseConnection("authoring", {})).toMatchObject({ ...SAVED, model: "exported" });
  expect(await chooseConnection("authoring", { model: "flagged" })).toMatchObject({ ...SAVED, model: "flagged" });
});

test("a key never goes to an address that was set for the other provider", async () => {
  given(KEYS, SETTINGS);
  expect(await chooseConnection("authoring", {})).toMatchObject({ baseUrl: SAVED.baseUrl, key: "secret-o" });
  vi.stubEnv("SAYBACK_BASE_URL", "http://localhost:2");
  expect(await chooseConnection("authoring", { provider: "anthropic" })).toMatchObject({
    model: "claude-sonnet-5-6",
    baseUrl: "https://api.anthropic.com",
    key: "secret-a",
  });
});

test.each([
  ["anthropic", "/v1/messages"],
  ["openai", "/v1/chat/completions"],
])("%s on loopback needs no key, however its address is written", async (provider, path) => {
  const server = await modelServer(() => "{}");
  given(server.env(provider));
  for (const ending of ["", "/", "/v1", "/v1/", path]) {
    const model = await authoringModel({ baseUrl: new URL(server.url).origin + ending });
    expect(model.destination.local).toBe(true);
    await model.complete(REQUEST);
    expect(server.requests.at(-1).path).toBe(path);
  }
});

test("a server on the office network needs no key, and is not called local", async () => {
  given(openai("http://localhost.example:11434"));
  expect((await authoringModel({})).destination).toEqual({ host: "localhost.example:11434", local: false });
});

test("the time allowed can be set", async () => {
  given({ ...openai("http://[::1]:1"), SAYBACK_MODEL_TIMEOUT: "1.5" });
  expect((await chooseConnection("authoring", {})).timeoutMs).toBe(1500);
});

test.each([
  [{ SAYBACK_PROVIDER: "ollama" }, 'no provider called "ollama"'],
  [{ SAYBACK_PROVIDER: "anthropic", OPENAI_API_KEY: "secret-o" }, "Set ANTHROPIC_API_KEY"],
  [{ ...openai(""), ANTHROPIC_API_KEY: "secret-a" }, "Set OPENAI_API_KEY"],
  [{ SAYBACK_PROVIDER: "openai", ...KEYS }, "Set SAYBACK_MODEL"],
  [{ SAYBACK_MODEL: "llama", SAYBACK_BASE_URL: "http://localhost:1", ...KEYS }, "not its provider"],
  [{ SAYBACK_BASE_URL: "http://localhost:1", ...KEYS }, "not its provider"],
  [openai("localhost:11434"), "http://"],
  [openai("https://me:secret@models.example"), "password"],
  [{ ...openai("http://models.example"), ...KEYS }, "unencrypted"],
  [{ ANTHROPIC_API_KEY: "secret\nmore" }, "Copy the key again"],
  [{ ...KEYS, SAYBACK_MODEL_TIMEOUT: "soon" }, "number of seconds"],
])("%j is a problem that names the cause", async (env, words) => {
  given(env);
  const problem = await failureOf(authoringModel({}));
  expect(problem).toBeInstanceOf(Problem);
  expect(problem.message + problem.next).toContain(words);
  expect(problem.message + problem.next).not.toContain("secret");
});

test.each(['{\n"prices": 3}', '{\n"modle": "m"}', '{\n"model": "m'])("broken settings are named: %j", async (text) => {
  given({}, text);
  expect((await failureOf(authoringModel({}))).message).toContain("settings.json, line 2");
  expect(await authoringModel({ provider: "none" })).toBeUndefined();
});

test("settings saved with a byte order mark are read", async () => {
  given({}, `\uFEFF${JSON.stringify(SETTINGS)}\r\n`);
  expect(await chooseConnection("authoring", {})).toMatchObject(SAVED);
});
