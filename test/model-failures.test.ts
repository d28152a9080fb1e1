import { once } from "node:events";
import { createServer } from "node:net";
import { inspect } from "node:util";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { explainFailure } from "../src/model/failure-words.ts";
import { FAILURE_KINDS, ModelFailure } from "../src/model/model.ts";
import { LANGUAGES } from "../src/wording/languages.ts";
import { failureOf, KEY, modelAt, REQUEST } from "./support/model-request.ts";
import { modelServer } from "./support/model-server.ts";

const AT_ONCE = { "retry-after": "0" };
const PAGE = { raw: "<html>Sign in</html>", headers: { "content-type": "text/html" } };

// What happens, what the server does, the kind of failure, and how many tries are made if not one.
const FAILURES = [
  ["a refusal", { stop: "refused" }, "refused"],
  ["a reply cut short", { text: '{"pets', stop: "truncated" }, "truncated"],
  ["an empty reply", { text: " " }, "invalid"],
  ["a reply without end", { text: "x".repeat(17 * 2 ** 20) }, "invalid"],
  ["400", { status: 400 }, "rejected"],
  ["Anthropic's full context", { status: 400, text: "prompt is too long: 9 tokens > 8 maximum" }, "tooLong"],
  ["OpenAI's full context", { status: 400, raw: { error: { code: "context_length_exceeded" } } }, "tooLong"],
  ["llama.cpp's full context", { status: 400, text: "request exceeds the available context size" }, "tooLong"],
  ["llama.cpp's context filling up", { status: 500, text: "Context size has been exceeded." }, "tooLong"],
  ["vLLM's full context", { status: 400, raw: { message: "This model's maximum context length is 8" } }, "tooLong"],
  ["LM Studio's full context", { status: 400, raw: { error: "loaded with context length of only 8" } }, "tooLong"],
  ["a full context sent as a 200", { raw: { error: { message: "exceeds the context size" } } }, "tooLong"],
  ["413", { status: 413 }, "tooLong"],
  ["401", { status: 401 }, "unauthorised"],
  ["403", { ...PAGE, status: 403 }, "unauthorised"],
  ["402", { status: 402 }, "unpaid"],
  ["no credit, as a 400", { status: 400, text: "Your credit balance is too low" }, "unpaid"],
  ["no credit, as a 429", { status: 429, raw: { error: { code: "insufficient_quota" } } }, "unpaid"],
  ["404 for the model", { status: 404, text: "model: scripted" }, "unknownModel"],
  ["404 for the path", { status: 404, raw: "404 page not found" }, "wrongAddress"],
  ["429", { status: 429, headers: AT_ONCE }, "rateLimited", 3],
  ["429 for an hour", { status: 429, headers: { "retry-after": "3600" } }, "rateLimited"],
  ["500", { status: 500, headers: AT_ONCE }, "serverError", 3],
  ["529", { status: 529, headers: AT_ONCE }, "serverError", 3],
  ["a 500 that will not mend", { status: 500, headers: { "x-should-retry": "false" } }, "serverError"],
  ["504", { status: 504 }, "timeout"],
  ["a web page", PAGE, "wrongAddress"],
  ["broken JSON", { raw: '{"choices": [' }, "wrongAddress"],
  ["other JSON", { raw: { hello: "world" } }, "wrongAddress"],
  ["a completion of another shape", { raw: { content: [null], choices: [null] } }, "wrongAddress"],
  ["null", { raw: "null" }, "wrongAddress"],
  ["no body", { raw: "" }, "wrongAddress"],
];

describe.each(["anthropic", "openai"])("%s", (provider) => {
  test.each(FAILURES.map(([name, script, kind, tries = 1]) => [name, script, kind, tries]))(
    "names the failure for %s",
    async (_, script, kind, tries) => {
      const server = await modelServer(() => script);
      const failure = await failureOf(modelAt(server, provider).complete(REQUEST));
      expect(failure).toBeInstanceOf(ModelFailure);
      expect([failure.kind, server.requests.length]).toEqual([kind, tries]);
    },
  );

  test.each(["refused", "truncated"])("keeps the usage of a %s reply", async (stop) => {
    const server = await modelServer(() => ({ text: "{", stop, usage: { input: 20, output: 100 } }));
    const failure = await failureOf(modelAt(server, provider).complete(REQUEST));
    expect(failure.usage).toEqual({ inputTokens: 20, outputTokens: 100 });
  });

  test("gets past a connection that breaks", async () => {
    const server = await modelServer(
      (_, index) => [{ drop: "midway" }, { status: 503, headers: AT_ONCE }, "{}"][index],
    );
    expect((await modelAt(server, provider).complete(REQUEST)).text).toBe("{}");
  });

  test.each([true, "midway"])("times out, once, on a server that hangs (%s)", async (hang) => {
    const server = await modelServer(() => ({ hang }));
    const failure = await failureOf(modelAt(server, provider, { timeoutMs: 500 }).complete(REQUEST));
    expect(failure.kind).toBe("timeout");
    expect(server.requests.length).toBeLessThanOrEqual(1);
  });

  test("reports a dead server, and one that never completes a connection", async () => {
    const dead = await modelServer(() => "{}");
    await dead.close();
    let connections = 0;
    const mute = createServer((socket) => socket.on("error", () => {}).resume() && connections++);
    await once(mute.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => void mute.close());

    const servers = [dead, { url: `https://127.0.0.1:${mute.address().port}/v1` }];
    const failures = await Promise.all(servers.map((at) => failureOf(modelAt(at, provider).complete(REQUEST))));
    expect(failures.map((failure) => failure.kind)).toEqual(["unreachable", "unreachable"]);
    expect(connections).toBe(1);
  });

  test("follows no redirect", async () => {
    const elsewhere = await modelServer(() => "{}");
    const server = await modelServer(() => ({ status: 307, headers: { location: `${elsewhere.url}/messages` } }));
    expect((await failureOf(modelAt(server, provider).complete(REQUEST))).kind).toBe("wrongAddress");
    expect(elsewhere.requests).toEqual([]);
  });

  test.each([
    { status: 401, text: `Bad key ${KEY}` },
    { status: 401, text: "Incorrect API key provided: sk-test-k*****ghij" },
    { status: 400, raw: `\u001b[31m${"x".repeat(285)} ${KEY}` },
    { status: 400, raw: { echo: encodeURIComponent(KEY) } },
    { raw: { error: `Unexpected endpoint for ${KEY}` } },
    { text: `{"note":"${KEY}"}` },
  ])("hides a key that the server echoes (%#)", async (script) => {
    const server = await modelServer(() => script);
    const outcome = await modelAt(server, provider)
      .complete(REQUEST)
      .catch((failure) => failure);
    expect(outcome.text ?? outcome.message).toContain("[key]");
    for (const secret of ["test-k", "\u001b"]) expect(inspect(outcome, { depth: null })).not.toContain(secret);
  });

  test("sends six at once, and cancels those sent, those queued and those waiting to retry", async () => {
    const busy = { status: 429, headers: { "retry-after": "10" } };
    const server = await modelServer((_, index) => (index === 0 ? busy : { hang: true }));
    const model = modelAt(server, provider);
    const [sent, queued] = [new AbortController(), new AbortController()];
    const first = Array.from({ length: 7 }, () => failureOf(model.complete(REQUEST, sent.signal)));
    await vi.waitUntil(() => server.requests.length === 7, 10_000);

    const last = failureOf(model.complete(REQUEST, queued.signal));
    await new Promise((resolve) => setTimeout(resolve, 100));
    queued.abort("not needed");
    expect(await last).toBe("not needed");
    sent.abort("stopped");
    expect(await Promise.all(first)).toEqual(Array(7).fill("stopped"));
    await Promise.all(server.requests.map((request) => request.closed));
    expect(await failureOf(model.complete(REQUEST, sent.signal))).toBe("stopped");
    expect(server.requests).toHaveLength(7);
  });
});

describe("words for an author", () => {
  const at = (host, local) => ({ name: "small-one", destination: { host, local } });

  test.each(LANGUAGES)("each failure has its own in %s", (language) => {
    const all = FAILURE_KINDS.map((kind) => explainFailure(new ModelFailure(kind), at("here", true), language));
    expect(new Set(all).size).toBe(FAILURE_KINDS.length);
    expect(all.join()).not.toMatch(/[{}]|undefined|JSON/);
  });

  test("the remedy depends on where the model is", () => {
    const failure = new ModelFailure("unreachable", "ECONNREFUSED");
    expect(explainFailure(failure, at("localhost:11434", true), "en")).toBe(
      "I could not reach the model on this computer (localhost:11434). Start the program that runs it, then try again.",
    );
    expect(explainFailure(failure, at("models.example", false), "en")).toContain("Check your connection");
  });

  test("a request that was turned down carries the server's reason", () => {
    expect(explainFailure(new ModelFailure("rejected", "400 No."), at("here", true), "es")).toContain("400 No.");
  });
});
