import { describe, expect, test } from "vitest";
import { liveModel } from "../src/model/live.ts";
import { OverCeiling } from "../src/model/model.ts";
import { recordingModel, replayModel } from "../src/model/recording.ts";
import { meteredModel } from "../src/model/usage.ts";
import { startRun } from "../src/runner/flow.ts";
import { driveRun } from "../src/runner/loop.ts";
import { modelAt } from "./support/model-request.ts";
import { modelServer } from "./support/model-server.ts";
import { refunds } from "./support/refunds.ts";
import { memoryWorld, play } from "./support/runs.ts";
import { call, finish, noMore, scriptedAgent } from "./support/scripted-agent.ts";

const TURNS = [{ thinking: "List first.", calls: [call("requests.list")] }, finish("list"), noMore()];
const drive = (model, state = startRun(refunds, "Monday.")) =>
  driveRun({ spec: refunds, state, model, world: memoryWorld(refunds) });

test("Anthropic gets its thinking back as it gave it, and never under other tools", async () => {
  const { requests } = await play(refunds, TURNS, { provider: "anthropic" });
  const [first, second, third] = requests.map(({ body }) => body);
  expect({ ...second, messages: second.messages.slice(0, 1) }).toEqual(first);
  const [, { content: turn }, { content: results }] = second.messages;
  expect(turn[0]).toEqual({ type: "thinking", thinking: "List first.", signature: expect.any(String) });
  expect(results).toMatchObject([{ type: "tool_result", tool_use_id: turn[1].id, is_error: false }]);
  expect(third.tools).not.toEqual(second.tools);
  expect(third.messages).toHaveLength(1);
  expect(first).not.toHaveProperty("tool_choice");
  expect([first.cache_control, first.system[0].cache_control]).toEqual(Array(2).fill({ type: "ephemeral" }));
});

test("OpenAI gets the same requests each time, whatever ids the server made up", async () => {
  const bodies = async () => (await play(refunds, TURNS)).requests.map(({ body }) => body);
  expect(await bodies()).toEqual(await bodies());
});

describe.each(["anthropic", "openai"])("%s", (provider) => {
  test("names that it would refuse are sent as others, and come back as they were", async () => {
    const names = ["a.b", "a_b", "a/b", "ação", `${"x".repeat(70)}1`, `${"x".repeat(70)}2`];
    const server = await modelServer(({ tools }) => ({ calls: tools.map((name) => ({ name })) }));
    const tools = names.map((name) => ({ name, description: "", inputSchema: {} }));
    const messages = [{ role: "user", text: "Go." }];
    const reply = await modelAt(server, provider).act({
      pass: "run",
      system: "Act.",
      tools,
      names,
      messages,
      maxTokens: 99,
    });
    for (const name of server.requests[0].tools) expect(name).toMatch(/^[a-zA-Z0-9_-]{1,64}$/);
    expect(reply.calls.map(({ name }) => name)).toEqual(names);
  });

  test("a run is metered, and replays from its recording", async () => {
    const metered = meteredModel(modelAt(await modelServer(scriptedAgent(TURNS)), provider));
    const recorder = recordingModel(metered.model);
    const [live, replayed] = [startRun(refunds, "Monday."), startRun(refunds, "Monday.")];
    await drive(recorder.model, live);
    await drive(replayModel("scripted", recorder.exchanges()), replayed);
    expect(metered.usage().calls).toBe(3);
    expect([replayed.ending, replayed.events]).toEqual([{ kind: "done" }, live.events]);
  });

  test("the run's ceiling ends it, and a wider one leaves it to be resumed", async () => {
    const server = await modelServer(scriptedAgent(TURNS));
    const withMeter = liveModel({ provider, model: "scripted", baseUrl: server.url, timeoutMs: 9000 });
    const over = (ceiling) => withMeter(() => Promise.reject(new OverCeiling(ceiling, "Spent.")));
    expect((await drive(over("run"))).ending).toMatchObject({ kind: "failed", cause: "money" });
    const state = startRun(refunds, "Monday.");
    await expect(drive(over("simulation"), state)).rejects.toThrow("Spent.");
    expect(server.requests).toEqual([]);
    expect((await drive(modelAt(server, provider), state)).ending).toEqual({ kind: "done" });
  });
});
