import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { unplacedClauses } from "../src/spec/coverage.ts";
import { specDigest } from "../src/spec/file.ts";
import { sandbox } from "./support/cli.ts";
import { SHOP_TOOLS } from "./support/interviewing.ts";
import { interview } from "./support/interviews.ts";
import { modelServer } from "./support/model-server.ts";
import { recordedServer } from "./support/recorded-server.ts";
import { REFUNDS_YAML } from "./support/refunds.ts";

const support = interview("support-ticket-reply");
const FROM_FILES = ["new", "--answers", support.path("answers.yaml"), "--tools", support.path("tools.json"), "--json"];

const draftOf = (box, agent) => join(box.home, "agents", agent, "draft.yaml");
const envOf = ({ url }) => ({ SAYBACK_PROVIDER: "openai", SAYBACK_MODEL: "scripted", SAYBACK_BASE_URL: url });

function expectAccountedFor({ spec, open, setAside }) {
  expect(unplacedClauses(spec, spec.answers, [...setAside, ...open.flatMap(({ said }) => said)])).toEqual([]);
}

async function withDraft(args = []) {
  const server = await recordedServer();
  const box = sandbox(server.env);
  const result = await box.run([...FROM_FILES, ...args]);
  expect(result.code, result.stderr).toBe(0);
  return { server, box, made: result.json(), agent: result.json().agent };
}

describe("new --answers", () => {
  test("saves a draft and prints it, and never overwrites a namesake", async () => {
    const { box, made, server } = await withDraft();
    expect(Object.keys(made)).toEqual(["agent", "spec", "readback", "open", "setAside", "usage"]);
    expect(made.usage).toEqual({
      calls: server.calls.length,
      inputTokens: expect.any(Number),
      outputTokens: expect.any(Number),
    });
    expect(made.readback).toContain(made.spec.steps[0].text.slice(1));
    expect(parse(readFileSync(draftOf(box, made.agent), "utf8"))).toEqual(made.spec);
    expectAccountedFor(made);
    expect((await box.run(FROM_FILES)).json().agent).toBe(`${made.agent}-2`);
    expect((await box.run(["read", `${made.agent}-2`])).code).toBe(0);
  });

  test.each([
    ["is not let in", { status: 401 }, 3],
    ["refuses", { stop: "refused", text: "" }, 0],
    ["is cut short", { stop: "truncated", text: '{"' }, 0],
    ["talks nonsense", { text: "hello" }, 0],
  ])("a model that %s costs no answer", async (_, script, code) => {
    const box = sandbox(envOf(await modelServer(() => script)));
    const result = await box.run(FROM_FILES);
    expect(result.code).toBe(code);
    expect(result.json().spec.answers).toEqual(support.answers);
    expectAccountedFor(result.json());
    const { agent } = result.json();
    expect((await box.run(["approve", agent, "--yes"])).code).toBe(1);

    const { env } = await recordedServer();
    const retried = await box.run(["edit", agent, "--answers", support.path("answers.yaml"), "--json"], { env });
    expect(retried.json().spec.steps).toHaveLength(4);
  });

  test("with no model, keeps what code can know and leaves the rest open", async () => {
    const box = sandbox({ LANG: "es_MX.UTF-8" });
    const file = box.write(
      "a.yaml",
      'steps:\n  - abrir el pedido\n  - pagar\nclosing: pagado\nnever: "borrar \\e[2Jclientes"\n',
    );
    const result = await box.run(["new", "--answers", file, "--json"]);
    expect(result.json().spec).toMatchObject({
      name: "Pagar",
      language: "es",
      steps: [{ text: "abrir el pedido" }, { text: "pagar" }],
      closing: { text: "pagado" },
      answers: { never: "borrar clientes" },
    });
    expect(result.json().open[0].said).toEqual(["borrar clientes"]);
  });

  test("uses the stored catalogue", async () => {
    const box = sandbox((await recordedServer()).env);
    await box.run(["tools", "add", support.path("tools.json")]);
    const { spec } = (await box.run(["new", "--answers", support.path("answers.yaml"), "--json"])).json();
    expect(spec.steps[0].reaches).toEqual(support.labels.steps[0].reaches);
  });

  test.each([
    ["an empty file", "", undefined, /a\.yaml is empty/],
    ["no answers", "name: x\nnever:\n", undefined, /holds no answers/],
    ["bytes that are not text", Buffer.from([0x73, 0x3a, 0x0a, 0xff, 0x00]), undefined, /line 2: this is not UTF-8/],
    ["a misspelt question", "steps: a\nnevr: b\n", undefined, /line 2: nevr/],
    ["another language", "steps: a\nlanguage: fr\n", undefined, /line 2: language.*en, pt, es/],
    ["a huge answer", `steps: a\nnever: ${"x ".repeat(40_000)}`, undefined, /line 2: never.*at most/],
    ["a huge file", `steps: ${"x ".repeat(2_600_000)}`, undefined, /over the limit/],
    ["a broken catalogue", "steps: a", '{"tools": [\n{"name": 3}]}', /t\.json, line 2/],
  ])("%s gets a plain message, and saves nothing", async (_, answers, tools, message) => {
    const box = sandbox();
    const given = [
      "--answers",
      box.write("a.yaml", answers),
      "--tools",
      tools ? box.write("t.json", tools) : SHOP_TOOLS,
    ];
    expect(await box.run(["new", ...given])).toMatchObject({
      code: 2,
      stdout: "",
      stderr: expect.stringMatching(message),
    });
    expect(existsSync(box.home)).toBe(false);
  });
});

describe("a recording", () => {
  test("holds no key, replays to the same bytes with no model, and fails if anything differs", async () => {
    const server = await recordedServer();
    const box = sandbox({ ...server.env, OPENAI_API_KEY: "sk-made-up-for-this-test" });
    const { agent } = (await box.run([...FROM_FILES, "--record", "session.yaml"])).json();
    const file = join(box.dir, "session.yaml");
    const recording = readFileSync(file, "utf8");
    expect(recording).not.toContain("sk-made-up");

    const other = sandbox({ TZ: "Asia/Tokyo" });
    expect((await other.run(["new", "--replay", file])).code).toBe(0);
    expect(readFileSync(draftOf(other, agent))).toEqual(readFileSync(draftOf(box, agent)));
    expect((await other.run([...FROM_FILES, "--replay", file])).code).toBe(0);

    const session = parse(recording);
    const edited = other.write(
      "edited.yaml",
      stringify({ ...session, answers: { ...session.answers, never: "Gritar." } }),
    );
    const answers = other.write("answers.yaml", stringify({ ...support.answers, closing: "Amanhã." }));
    for (const [args, message] of [
      [[edited], /is not the recorded one/],
      [[file, "--answers", answers], /differs from the recording .* "closing"/],
      [[file, "--tools", SHOP_TOOLS], /differs from the catalogue/],
    ]) {
      expect(await other.run(["new", "--replay", ...args])).toMatchObject({
        code: 2,
        stderr: expect.stringMatching(message),
      });
    }
    expect((await other.run(["list", "--json"])).json().agents).toHaveLength(2);
  });
});

describe("edit, approve and list", () => {
  const edit = (box, agent, question, answer) =>
    box.run(["edit", agent, "--question", question, "--answer", answer, "--json"]);
  const stateOf = async (box) => (await box.run(["--json"])).json().agents[0].state;

  test("an edit pays only for what changed, and leaves the approved version alone", async () => {
    const { box, made, agent, server } = await withDraft();
    expect(await stateOf(box)).toBe("draft");
    expect((await box.run(["approve", agent])).code).toBe(2);
    const { digest } = (await box.run(["approve", agent, "--yes", "--json"])).json();
    expect([digest, await stateOf(box)]).toEqual([specDigest(made.spec), "approved"]);

    // The recordings do not hold the new answer, so that part is left open.
    const asked = server.calls.length;
    const edited = (await edit(box, agent, "never", "Nunca gritar.")).json();
    expect(server.calls).toHaveLength(asked);
    expect(edited.spec.steps).toEqual(made.spec.steps);
    expect(await stateOf(box)).toBe("changed");
    const { stdout: changes } = await box.run(["diff", agent]);
    expect(changes).toMatch(/Ainda não li.*Nunca gritar/);
    expect(changes).not.toContain("Só mudou");
    const refused = await box.run(["approve", agent, "--yes", "--json"]);
    expect([refused.code, refused.json().open[0].said]).toEqual([1, ["Nunca gritar"]]);

    const restored = (await edit(box, agent, "never", support.answers.never)).json();
    expect([restored.spec, restored.usage.calls, await stateOf(box)]).toEqual([made.spec, 0, "approved"]);
  });

  test("a draft edited by hand is the truth", async () => {
    const { box, made, agent } = await withDraft();
    const byHand = { ...made.spec, approvals: [], never: [...made.spec.never, { text: "gritar" }] };
    writeFileSync(draftOf(box, agent), `# mine\n${stringify(byHand)}`);
    expect((await box.run(["approve", agent, "--yes", "--json"])).json().digest).toBe(specDigest(byHand));
    expect(readFileSync(draftOf(box, agent), "utf8")).toContain("# mine");
    const { spec } = (
      await box.run(["edit", agent, "--form", "--question", "closing", "--answer", "Fim.", "--json"])
    ).json();
    expect(spec).toMatchObject({ approvals: [], never: byHand.never, closing: { text: "Fim." } });
  });

  test("a hand-written file is approved as it is, edited in place, and kept apart from its namesake", async () => {
    const box = sandbox();
    const file = box.write("mine.yaml", `# mine${REFUNDS_YAML}`);
    const first = (await box.run(["approve", file, "--yes", "--json"])).json();
    expect(first).toMatchObject({ agent: "refund-requests", approved: true });
    expect((await box.run(["diff", file, "--json"])).json().changes).toEqual([]);
    const edited = (await edit(box, file, "closing", "all are paid\uFFFD")).json();
    expect(edited.agent).toBe("refund-requests");
    expect(parse(readFileSync(file, "utf8"))).toMatchObject({
      ...parse(REFUNDS_YAML),
      closing: { text: "all are paid?" },
    });
    expect(readFileSync(file, "utf8")).toContain("# mine");

    const stepless = {
      format: 1,
      name: "Refund requests",
      tools: [{ name: "b" }, { name: "a" }],
      never: [{ text: "lie" }],
    };
    const second = (await box.run(["approve", box.write("other.json", stepless), "--yes", "--json"])).json();
    expect(second.agent).toBe("refund-requests-2");
    expect(parse(readFileSync(draftOf(box, second.agent), "utf8"))).toMatchObject(stepless);
  });

  test("nothing is approved with no answer to the never question", async () => {
    const box = sandbox();
    const file = box.write("a.json", { format: 1, name: "Quiet" });
    expect(await box.run(["approve", file, "--yes"])).toMatchObject({
      code: 1,
      stdout: expect.stringContaining("never happen"),
    });
    box.write("a.json", { format: 1, name: "Quiet", answers: { never: "Nothing." } });
    expect((await box.run(["approve", file, "--yes"])).code).toBe(0);
  });

  test("with no terminal nothing prompts, and a broken draft does not hide the others", async () => {
    const box = sandbox();
    expect(await box.run([])).toMatchObject({ code: 0, stderr: expect.stringContaining("sayback new") });
    expect(await box.run(["new"])).toMatchObject({ code: 2, stderr: expect.stringContaining("--answers") });
    expect(await box.run(["aprove"])).toMatchObject({ code: 2, stderr: expect.stringContaining('"sayback aprove"') });
    await box.run(["approve", box.write("mine.yaml", REFUNDS_YAML), "--yes"]);
    expect(await box.run(["edit", "refund-requests"])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("--question"),
    });
    mkdirSync(join(box.home, "agents/bad"));
    writeFileSync(draftOf(box, "bad"), "format: [");
    expect((await box.run(["list", "--json"])).json().agents.map(({ state }) => state)).toEqual(["broken", "approved"]);
  });
});
