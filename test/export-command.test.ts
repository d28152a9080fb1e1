import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { sandbox } from "./support/cli.ts";
import { examplePath } from "./support/exporting.ts";
import { openTerminal } from "./support/terminal.ts";

const VOICE = ["--set", "type=single", "--set", "language-id=lang_1", "--set", "voice-id=voice_1"];

async function withApproved(name = "bike-workshop-line") {
  const box = sandbox();
  const source = readFileSync(examplePath(name), "utf8");
  expect((await box.run(["approve", box.write("agent.yaml", source), "--yes"])).code).toBe(0);
  const args = (target, ...rest) => ["export", name, "--to", target, "--out", "out", ...rest];
  const path = (file) => join(box.dir, "out", file);
  return {
    box,
    source,
    args,
    path,
    run: (...words) => box.run(args(...words)),
    read: (file) => readFileSync(path(file), "utf8"),
  };
}

test("only the approved version exports, unless --draft is given", async () => {
  const { box, source, run, read } = await withApproved();
  const changed = source.replace("text: cancel the ticket", "text: tear the ticket up");
  writeFileSync(join(box.home, "agents/bike-workshop-line/draft.yaml"), changed);
  expect((await run("skill")).stdout).toContain("Changes made since you approved it are not included");
  expect(read("bike-workshop-line/SKILL.md")).not.toContain("tear");

  const namesake = await box.run(["export", box.write("other.yaml", changed), "--to", "skill", "--out", "other"]);
  expect([namesake.code, namesake.stderr]).toEqual([2, expect.stringContaining("has not been approved")]);
  expect((await run("skill", "--draft", "--yes", "--json")).json().status).toBe("draft");
  expect(read("bike-workshop-line/SKILL.md")).toContain("tear");
});

test("a missing value is named, left out of a draft, and remembered once given", async () => {
  const { box, run, read, path } = await withApproved();
  const refused = await run("dialnexa");
  expect([refused.code, refused.stderr, existsSync(path(""))]).toEqual([
    2,
    expect.stringContaining("--set voice-id="),
    false,
  ]);

  const { missing } = (await run("dialnexa", "--draft", "--json")).json();
  expect(missing.map(({ name }) => name)).toEqual(["type", "language-id", "voice-id"]);
  expect(read("create_agent.json")).not.toMatch(/voice_id|language_id/);

  await run("dialnexa", "--yes", ...VOICE);
  const first = read("create_agent.json");
  expect(JSON.parse(first).voice_id).toBe("voice_1");
  expect([(await run("dialnexa")).code, read("create_agent.json")]).toEqual([0, first]);
  expect((await box.run(["trail", "--kind", "export", "--json"])).stdout.match(/dialnexa/g)).toHaveLength(3);
});

test("nothing is written while one file would be overwritten without a yes", async () => {
  const { run, read, path } = await withApproved();
  await run("skill");
  writeFileSync(path(".mcp.json"), "mine");
  const { code, stderr } = await run("claude-code");
  expect([code, stderr, read(".mcp.json"), existsSync(path(".claude"))]).toEqual([
    2,
    expect.stringContaining(".mcp.json"),
    "mine",
    false,
  ]);
  await run("claude-code", "--yes");
  expect(read(".mcp.json")).toContain("serve");
});

test.each([
  [["--set", "endpoint=https://tools.example.com/?key=hunter2"], "no password"],
  [["--set", "voice=hunter2"], "It takes: workspace-id"],
  [["--set", "hunter2"], "NAME=VALUE"],
  [["--keep", "nothing"], "Its tools are: stands.free"],
])("%s is refused, and no value is repeated or kept", async (flags, advice) => {
  const box = sandbox();
  const args = ["export", examplePath("bike-workshop-line"), "--draft", "--to", "conduit", "--out", "out"];
  const { code, stderr } = await box.run([...args, ...flags]);
  expect([code, stderr, existsSync(box.home)]).toEqual([2, expect.stringContaining(advice), false]);
  expect(stderr).not.toContain("hunter2");
});

test("in a terminal the follow-ups and the account are in the author's language, with no tool ids", async () => {
  const { box, args, read, path } = await withApproved("encomendas-de-bolo");
  await box.run(args("dialnexa", "--draft"));
  const terminal = openTerminal(box, args("dialnexa"));
  await terminal.choose("Um que segue um roteiro");
  await terminal.waitForPrompt("ID do idioma");
  terminal.type("lang pt");
  await terminal.waitFor("lang pt");
  await terminal.press("enter");
  await terminal.waitFor("sem espaços");
  await terminal.press("backspace", "backspace", "backspace", "enter");
  await terminal.waitForPrompt("ID da voz");
  terminal.type("voice_ana");
  await terminal.waitFor("voice_ana");
  await terminal.press("enter");
  await terminal.choose("Sim, substituir");
  expect(await terminal.exitCode()).toBe(0);
  expect(terminal.scrollback()).toContain("Não pôde ser levado para DialNexa");
  expect(terminal.scrollback()).not.toMatch(/cobrancas[._]enviar/);
  expect(JSON.parse(read("create_agent.json"))).toMatchObject({ language_id: "lang", voice_id: "voice_ana" });
  expect(existsSync(path("functions.json"))).toBe(true);
});

test("Claude Code is denied the catalogue's servers for the agent's tools, and no others", async () => {
  const { box, run, read } = await withApproved();
  await box.run(["tools", "add", examplePath("bike-workshop-line", "tools.json"), "--name", "workshop"]);
  await box.run(["tools", "add", examplePath("allotment-water-bills", "tools.json"), "--name", "plots"]);
  await run("claude-code");
  const { deny } = JSON.parse(read(".claude/settings.json")).permissions;
  expect(deny.filter((rule) => rule.startsWith("mcp__"))).toEqual(["mcp__workshop"]);
});
