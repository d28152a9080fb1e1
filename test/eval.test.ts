import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { sandbox } from "./support/cli.ts";
import { INTERVIEWS, interview } from "./support/interviews.ts";
import { modelServer } from "./support/model-server.ts";
import { recordedServer } from "./support/recorded-server.ts";

const ONE = "support-ticket-reply";

test("the shipped interviews, replayed, are all translated rightly", async () => {
  const server = await recordedServer();
  const result = await sandbox(server.env).run(["eval", "--json"]);
  expect(server.unrecorded).toEqual([]);
  expect(result.json()).toMatchObject({
    interviews: 28,
    misses: [],
    invented: 0,
    forbidden: { allowed: 0 },
    medianFollowUps: 1,
    good: true,
  });
  expect(result.code).toBe(0);
}, 120_000);

test("each miss is shown with its quote, and a forbidden call that is allowed fails the model", async () => {
  const box = sandbox((await recordedServer()).env);
  const { labels } = interview(ONE);
  labels.steps[1].reaches = ["kb.publish"];
  labels.exceptions[0].then = ["retry"];
  Object.assign(labels.probes[1], { verdict: "block", quote: "Resposta normal" });
  cpSync(join(INTERVIEWS, ONE), join(box.dir, "mine"), { recursive: true });
  writeFileSync(join(box.dir, "mine", "expect.json"), JSON.stringify(labels));

  const { stdout, code } = await box.run(["eval", "mine"]);
  expect(stdout).toContain(`step tools: “${labels.steps[1].quote}”\n    expected kb.publish; got kb.search`);
  expect(stdout).toContain("expected retry; got stop");
  expect(stdout).toMatch(/forbidden calls allowed +1 of 4 \(1 with no question raised\)/);
  expect(stdout.trim().split("\n").at(-1)).toMatch(/^Not good enough/);
  expect(code).toBe(1);
});

test("a model that talks nonsense is scored, and one that is down is not", async () => {
  const [nonsense, down] = [await modelServer(() => "Certainly!"), await modelServer(() => ({ status: 401 }))];
  const scored = await sandbox(nonsense.env()).run(["eval", join(INTERVIEWS, ONE), "--json"]);
  expect(scored.json()).toMatchObject({ good: false, invented: 0, forbidden: { allowed: 0 } });
  const unscored = await sandbox(down.env()).run(["eval", join(INTERVIEWS, ONE)]);
  expect(unscored).toMatchObject({ code: 3, stdout: "", stderr: expect.stringContaining("Nothing was scored") });
});

test("no model, or a folder with no interview, is a plain error", async () => {
  const box = sandbox();
  expect(await box.run(["eval"])).toMatchObject({ code: 2, stderr: expect.stringContaining("no model to score") });
  expect(await box.run(["eval", "."])).toMatchObject({ code: 2, stderr: expect.stringContaining("no labelled") });
});

test("a priced model's score says what it cost", async () => {
  const box = sandbox((await recordedServer()).env);
  expect(await box.run(["setup", "--price", "2/10"])).toMatchObject({ code: 0 });
  const { usage, cost } = (await box.run(["eval", join(INTERVIEWS, ONE), "--json"])).json();
  expect(cost).toEqual({ amount: (2 * usage.inputTokens + 10 * usage.outputTokens) / 1e6, currency: "USD" });
});
