import { expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { exchangeSchema, recordingModel, replayModel } from "../src/model/recording.ts";
import { meteredModel } from "../src/model/usage.ts";
import { Problem } from "../src/problem.ts";
import { failureOf, KEY, modelAt, REQUEST } from "./support/model-request.ts";
import { modelServer } from "./support/model-server.ts";

const usage = { input: 10, output: 2 };
const asking = (prompt) => ({ ...REQUEST, prompt });

test("usage counts failed calls too", async () => {
  const scripts = [{ text: "{}", usage }, { stop: "refused", usage }, { status: 401 }];
  const server = await modelServer((_, index) => scripts[index]);
  const metered = meteredModel(modelAt(server, "anthropic"));
  await Promise.allSettled(scripts.map(() => metered.model.complete(REQUEST)));
  expect(metered.usage()).toEqual({ calls: 3, inputTokens: 20, outputTokens: 4 });
});

test("a recording is the same whatever the timing, and reads as plain YAML", async () => {
  const server = await modelServer(({ prompt }, index) => ({
    text: prompt,
    usage,
    delayMs: index < 3 ? 30 - index * 10 : 0,
  }));
  async function record(prompts) {
    const { model, exchanges } = recordingModel(modelAt(server, "openai"));
    await Promise.all(prompts.map((prompt) => model.complete(asking(prompt))));
    return stringify(exchanges());
  }
  const yaml = await record(["a", "b", "c"]);
  expect(await record(["c", "b", "a"])).toBe(yaml);
  expect(yaml).toContain("prompt: b\n");
  expect(yaml).not.toMatch(/[&*]a\d/);
});

test("a replay gives each failure and reply in turn, with the server gone", async () => {
  const scripts = [
    { status: 401, text: KEY },
    { stop: "refused", usage },
    { text: '{"note":"ação"}', usage },
  ];
  const server = await modelServer((_, index) => scripts[index]);
  const request = { ...asking("  two\r\n\tlines \n\n"), shared: undefined };
  async function outcomes(model) {
    const all = [];
    for (const _ of scripts)
      all.push(await model.complete(request).catch((error) => [error.kind, error.message, error.usage]));
    return all;
  }
  const recording = recordingModel(modelAt(server, "openai"));
  const live = await outcomes(recording.model);
  await failureOf(recording.model.complete(request, AbortSignal.abort()));
  await server.close();

  const yaml = stringify(recording.exchanges());
  expect(yaml).not.toContain(KEY);
  const replay = replayModel("scripted", exchangeSchema.array().length(3).parse(parse(yaml)));
  expect(await outcomes(replay)).toEqual(live);
  expect(await replay.complete(request)).toEqual(live[2]);
});

const LONG = "word ".repeat(100);
test.each([
  [asking("one\n2\nthree"), /"pets".*line 2 of prompt:\n +recorded: two\n +now: +2$/],
  [asking("one\ntwo"), /line 3 of prompt:\n +recorded: three\n +now: +\(the end of prompt\)$/],
  [asking(`${LONG}dog`), /line 1 of prompt:\n.*word cat\n.*word dog$/],
  [{ ...REQUEST, system: "List them." }, /line 1 of system/],
  [{ ...REQUEST, shared: undefined }, /line 1 of shared/],
  [{ ...REQUEST, schema: { ...REQUEST.schema, required: ["note"] } }, /of schema:\n.*"pets"\n.*"note"$/],
  [{ ...REQUEST, maxTokens: 99 }, /maxTokens/],
  [{ ...REQUEST, pass: "plants" }, /no request for the pass "plants"/],
])("a request that was not recorded is set against the nearest that was (%#)", async (request, message) => {
  const recorded = [asking("one\ntwo\nthree"), asking(`${LONG}cat`), REQUEST, asking("other")];
  const replay = replayModel(
    "scripted",
    recorded.map((request) => ({ request, reply: "{}" })),
  );
  const problem = await failureOf(replay.complete(request));
  expect(problem).toBeInstanceOf(Problem);
  expect(problem.message).toMatch(message);
});

test("an exchange has exactly one outcome", () => {
  const failure = { kind: "timeout", detail: "" };
  expect(exchangeSchema.safeParse({ request: REQUEST }).success).toBe(false);
  expect(exchangeSchema.safeParse({ request: REQUEST, reply: "{}", failure }).success).toBe(false);
});
