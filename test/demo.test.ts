import { execFile } from "node:child_process";
import { existsSync, mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT, sandbox } from "./support/cli.ts";
import { modelServer } from "./support/model-server.ts";
import { shopModel } from "./support/shop-model.ts";
import { openTerminal } from "./support/terminal.ts";

const FIXED_AND_HELD = { passed: true, counts: { fixed: 1, held: 7 } };
const NO_SOCKETS = `data:text/javascript,import net from "node:net"; net.Socket.prototype.connect = () => process.exit(99);`;

test("the script records over several sittings, and the demo plays it with no socket and no trace", async () => {
  let answers = 30;
  const model = shopModel();
  const server = await modelServer((request) => (answers-- > 0 ? model(request) : { status: 400 }));
  const box = sandbox();
  const out = join(box.dir, "recording.json");
  const args = [
    "--import",
    "tsx",
    "--import",
    "./bench/raw-text.js",
    "scripts/record-demo.ts",
    "--note",
    "Scripted.",
    "--out",
    out,
  ];
  const record = () =>
    new Promise((resolve) => {
      const options = { cwd: ROOT, env: { ...box.env, ...server.env() } };
      execFile(process.execPath, args, options, (error, _, stderr) => resolve({ code: error?.code ?? 0, stderr }));
    });
  expect(await record()).toEqual({ code: 3, stderr: expect.stringContaining("have no reply") });
  expect(existsSync(out)).toBe(false);
  const answered = new Set(server.requests.slice(0, 30).map(({ body }) => JSON.stringify(body)));
  server.requests.length = 0;
  answers = Number.POSITIVE_INFINITY;
  expect(await record()).toEqual({ code: 0, stderr: "" });
  expect(server.requests.filter(({ body }) => answered.has(JSON.stringify(body)))).toEqual([]);

  const viewer = sandbox(server.env());
  const TMPDIR = join(viewer.dir, "tmp");
  mkdirSync(TMPDIR);
  const env = { TMPDIR, NODE_OPTIONS: `--import ${encodeURI(NO_SOCKETS)}` };
  const { text, battery } = (await viewer.run(["demo", "--recording", out, "--json"], { env })).json();
  expect(battery).toMatchObject(FIXED_AND_HELD);
  expect(text).toMatch(/^This is a recording.*Scripted\..*interview.*Case 3.*warehouse.*Fixed \(1\)/s);
  expect(readdirSync(viewer.dir, { recursive: true })).toEqual(["tmp"]);

  const terminal = openTerminal(viewer, ["demo", "--recording", out]);
  await terminal.waitFor("This is a recording");
  expect(terminal.scrollback()).not.toContain("Fixed");
  await terminal.press("enter");
  await terminal.waitFor("Scripted.");
  await terminal.press("escape");
  expect(await terminal.exitCode()).toBe(0);
  expect(terminal.screen()).toContain("Fixed (1)");
});

test("the shipped recording fits today's prompts", async () => {
  const { code, stderr, json } = await sandbox().run(["demo", "--json"]);
  expect(code, stderr).toBe(0);
  expect(json().battery).toMatchObject(FIXED_AND_HELD);
});
