import { liveModel } from "../../src/model/live.ts";

export const KEY = "test-key-0123456789/abcdefghij";

export const REQUEST = {
  pass: "pets",
  system: "List the pets.",
  shared: "Known kinds: cat, dog.",
  prompt: "I have a cat.",
  schema: {
    type: "object",
    properties: { pets: { type: "array", maxItems: 3, items: { $ref: "#/$defs/pet" } }, note: { type: "string" } },
    required: ["pets"],
    $defs: { pet: { type: "string", enum: ["cat", "dog"] } },
  },
  maxTokens: 100,
};

/** A real provider, pointed at a scripted server, with no books kept. */
export function modelAt(server, provider, overrides = {}) {
  const baseUrl = provider === "anthropic" ? server.url.replace(/\/v1$/, "") : server.url;
  return liveModel({ provider, model: "scripted", baseUrl, key: KEY, timeoutMs: 30_000, ...overrides })((_, send) =>
    send(),
  );
}

export function failureOf(work) {
  return work.then(
    (result) => Promise.reject(new Error(`It did not fail, but gave ${JSON.stringify(result)}`)),
    (error) => error,
  );
}
