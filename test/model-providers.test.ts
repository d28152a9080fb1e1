import { afterEach, describe, expect, test, vi } from "vitest";
import { failureOf, KEY, modelAt, REQUEST } from "./support/model-request.ts";
import { modelServer } from "./support/model-server.ts";

afterEach(() => vi.unstubAllEnvs());

describe.each(["anthropic", "openai"])("%s", (provider) => {
  test.each([KEY, undefined])("takes nothing from the environment (key: %s)", async (key) => {
    const [server, elsewhere] = [await modelServer(() => "{}"), await modelServer(() => "{}")];
    for (const prefix of ["ANTHROPIC", "OPENAI"]) {
      for (const name of ["API_KEY", "AUTH_TOKEN", "ADMIN_KEY", "ORG_ID", "PROJECT_ID", "PROFILE", "WORKSPACE_ID"]) {
        vi.stubEnv(`${prefix}_${name}`, "ambient");
      }
      vi.stubEnv(`${prefix}_BASE_URL`, elsewhere.url);
      vi.stubEnv(`${prefix}_CUSTOM_HEADERS`, "X-Extra: ambient\nAuthorization: ambient");
    }
    await modelAt(server, provider, { key }).complete(REQUEST);

    const [{ headers }] = server.requests;
    expect(JSON.stringify(headers)).not.toContain("ambient");
    expect(headers.authorization).toBe(key && `Bearer ${key}`);
    expect(elsewhere.requests).toEqual([]);
    expect(process.env.OPENAI_ORG_ID).toBe("ambient");
  });

  test("gives each of many requests its own reply", async () => {
    const server = await modelServer(({ prompt }, index) => ({ text: prompt, delayMs: index % 3 }));
    const model = modelAt(server, provider);
    const prompts = Array.from({ length: 20 }, (_, index) => `café ${index}`);
    const replies = await Promise.all(
      prompts.map((prompt) => model.complete({ ...REQUEST, shared: undefined, prompt })),
    );
    expect(replies.map((reply) => reply.text)).toEqual(prompts);
  });
});

describe("Anthropic", () => {
  test("gets the schema in its own dialect, room to think, and a cache mark after what is shared", async () => {
    const server = await modelServer(() => "{}");
    const model = modelAt(server, "anthropic", { model: "claude-sonnet-5-6" });
    await model.complete(REQUEST);
    await model.complete({ ...REQUEST, shared: undefined });

    const [first, second] = server.requests;
    const content = [
      { type: "text", text: REQUEST.shared, cache_control: { type: "ephemeral" } },
      { type: "text", text: REQUEST.prompt },
    ];
    expect(first.path).toBe("/v1/messages");
    expect(first.body).toEqual({
      model: "claude-sonnet-5-6",
      max_tokens: 8100,
      system: REQUEST.system,
      messages: [{ role: "user", content }],
      output_config: { effort: "low", format: { type: "json_schema", schema: first.schema } },
    });
    expect(first.schema).toMatchObject({ additionalProperties: false, $defs: { pet: { enum: ["cat", "dog"] } } });
    expect(first.schema.properties.pets.maxItems).toBeUndefined();
    expect(JSON.stringify(second.body)).not.toContain("cache_control");
  });

  test.each([
    ["claude-haiku-4-5-20251001", undefined],
    ["claude-sonnet-4-6", "low"],
  ])("%s is asked for effort %s", async (model, effort) => {
    const server = await modelServer(() => "{}");
    await modelAt(server, "anthropic", { model }).complete(REQUEST);
    expect(server.requests[0].body.output_config.effort).toBe(effort);
  });

  test("thinking is left out of the reply, and cached input is counted", async () => {
    const content = [
      { type: "thinking", thinking: "Hm." },
      { type: "text", text: "{}" },
    ];
    const usage = { input_tokens: 1, cache_read_input_tokens: 20, cache_creation_input_tokens: 300, output_tokens: 4 };
    const server = await modelServer(() => ({ raw: { content, stop_reason: "end_turn", usage } }));
    expect(await modelAt(server, "anthropic").complete(REQUEST)).toEqual({
      text: "{}",
      usage: { inputTokens: 321, outputTokens: 4, cacheReadTokens: 20, cacheWriteTokens: 300 },
    });
  });

  test.each([
    ["model_context_window_exceeded", "tooLong"],
    ["schema_enforcement_failed", "invalid"],
  ])("stopping for %s is a failure", async (stop, kind) => {
    const server = await modelServer(() => ({ text: "{}", stop }));
    expect((await failureOf(modelAt(server, "anthropic").complete(REQUEST))).kind).toBe(kind);
  });
});

describe("an OpenAI-compatible server", () => {
  const completion = (message, finish_reason) => ({
    raw: { choices: [{ message, finish_reason }], usage: { prompt_tokens: 10, completion_tokens: 100 } },
  });

  test("gets two messages, and the schema once and unchanged", async () => {
    const server = await modelServer(() => "{}");
    await modelAt(server, "openai").complete(REQUEST);
    expect(server.requests[0].body).toEqual({
      model: "scripted",
      max_tokens: 100,
      messages: [
        { role: "system", content: "List the pets." },
        { role: "user", content: "Known kinds: cat, dog.\n\nI have a cat." },
      ],
      response_format: { type: "json_schema", json_schema: { name: "reply", schema: REQUEST.schema, strict: false } },
    });
  });

  const VALUE = '{"note":"``` </think> ```"}';
  test.each([
    VALUE,
    `\`\`\`json\n${VALUE}\n\`\`\``,
    `<think>{ hm }</think>\n${VALUE}`,
    `Here:\n\`\`\`\n${VALUE}\n\`\`\`\nDone.`,
  ])("the JSON is found in %j", async (text) => {
    const server = await modelServer(() => text);
    expect((await modelAt(server, "openai").complete(REQUEST)).text).toBe(VALUE);
  });

  test("a refusal in the message is a refusal", async () => {
    const server = await modelServer(() => completion({ content: null, refusal: "No." }, "stop"));
    expect((await failureOf(modelAt(server, "openai").complete(REQUEST))).kind).toBe("refused");
  });

  test.each([{ content: "{", reasoning_content: "Hm" }, { content: "<think>Hm" }, { content: null }])(
    "a model that runs out while thinking is given room from then on (%j)",
    async (message) => {
      const server = await modelServer((_, index) =>
        index === 0 ? completion(message, "length") : completion({ content: "{}" }, "stop"),
      );
      const model = modelAt(server, "openai");
      expect(await model.complete(REQUEST)).toEqual({ text: "{}", usage: { inputTokens: 20, outputTokens: 200 } });
      await model.complete(REQUEST);
      expect(server.requests.map(({ body }) => body.max_tokens)).toEqual([100, 8100, 8100]);
    },
  );

  test("the limit goes by its other name for a server that asks", async () => {
    const refusal = { status: 400, text: "'max_tokens' is not supported. Use 'max_completion_tokens' instead." };
    const server = await modelServer(({ body }) => (body.max_tokens ? refusal : "{}"));
    const model = modelAt(server, "openai");
    await model.complete(REQUEST);
    await model.complete(REQUEST);
    expect(server.requests.map(({ body }) => body.max_completion_tokens)).toEqual([undefined, 100, 100]);
  });

  test("a prompt that was silently cut is too long, and one that was read whole is not", async () => {
    const long = { ...REQUEST, prompt: "I have a cat. ".repeat(1000) };
    const server = await modelServer((_, index) => ({
      text: "{}",
      usage: { input: [2050, 5020, 3510, 0][index], output: 1 },
    }));
    const model = modelAt(server, "openai");
    expect((await failureOf(model.complete(long))).kind).toBe("tooLong");
    for (const _ of ["counted", "estimated", "not given"]) expect((await model.complete(long)).text).toBe("{}");
  });

  test("a reply cut off by the context, short of its own limit, is too long", async () => {
    const server = await modelServer(() => ({ text: "{", stop: "truncated", usage: { input: 4090, output: 6 } }));
    expect((await failureOf(modelAt(server, "openai").complete(REQUEST))).kind).toBe("tooLong");
  });
});
