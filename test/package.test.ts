import { execFile } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { Validator } from "@cfworker/json-schema";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { exportSpec, Problem, parseSpec } from "../src/index.ts";
import { ROOT, sandbox } from "./support/cli.ts";
import { codeBlocks, page } from "./support/docs.ts";
import { modelServer } from "./support/model-server.ts";

const manifest = JSON.parse(page("package.json"));
const EXAMPLE = "examples/refund-requests/agent.yaml";

/** A project that has what the package ships and what it depends on, and nothing else of this repository. */
function consumer() {
  const box = sandbox();
  const modules = join(box.dir, "node_modules");
  const installed = join(modules, "sayback");
  for (const path of [...manifest.files, "package.json"]) {
    cpSync(join(ROOT, path), join(installed, path), { recursive: true });
  }
  for (const name of [...Object.keys(manifest.dependencies), "@types/node"]) {
    mkdirSync(dirname(join(modules, name)), { recursive: true });
    symlinkSync(join(ROOT, "node_modules", name), join(modules, name));
  }
  const node = (...args) => promisify(execFile)(process.execPath, args, { cwd: box.dir, env: box.env });
  return { ...box, installed, node, sayback: (...args) => node(join(installed, manifest.bin.sayback), ...args) };
}

test("installed elsewhere, it approves, opens its database and finds its interviews", async () => {
  const { sayback, installed } = consumer();
  await sayback("approve", join(installed, EXAMPLE), "--yes");
  expect((await sayback("trail")).stdout).toContain("approval");

  const { url, requests } = await modelServer(() => ({ status: 401 }));
  const evaluating = sayback("eval", "--provider", "openai", "--model", "any", "--base-url", url);
  await expect(evaluating).rejects.toMatchObject({ code: 3 });
  expect(requests).not.toEqual([]);
});

test("without code compiled for this Node, the quick commands print the same", async () => {
  const { sayback, installed } = consumer();
  const read = () => sayback("read", join(installed, EXAMPLE));
  const compiled = await read();
  rmSync(join(installed, "dist/chunks", `${process.version}-${process.platform}-${process.arch}.cache`));
  expect(await read()).toEqual(compiled);
});

test("the library's example passes a strict type check, and runs", async () => {
  const { write, node } = consumer();
  const [example] = codeBlocks(page("docs/library.md"), "ts");
  write("example.mts", `${example}\n// @ts-expect-error\nexport const wrong: typeof spec.language = "xx";\n`);
  write("tsconfig.json", { compilerOptions: { strict: true, module: "nodenext", types: ["node"] } });
  await node(join(ROOT, "node_modules/typescript/bin/tsc")).catch((error) => expect.fail(error.stdout));
  const { stdout } = await node("example.mjs");
  expect(stdout).toMatch(/^I start every weekday/m);
  expect(stdout).toMatch(/^approve .*shop manager/m);
  expect(stdout).toContain("refund-requests/SKILL.md");
});

test("the library names what is wrong with a file, and what an export lacks", () => {
  expect(() => parseSpec("format: 1", "mine.yaml")).toThrow(Problem);
  const spec = parseSpec(page(EXAMPLE), EXAMPLE);
  const lacking = (values) => exportSpec(spec, "conduit", { values }).missing.map(({ name }) => name);
  expect(lacking({})).toContain("endpoint");
  expect(lacking({ endpoint: "https://tools.example.com" })).not.toContain("endpoint");
  expect(exportSpec(spec, "conduit").withheld).toContain("payments.refund");
  expect(exportSpec(spec, "conduit", { keep: ["payments.refund"] }).withheld).not.toContain("payments.refund");
});

test("the JSON Schema takes every example and the shortest file, and refuses an unknown key", () => {
  const validator = new Validator(JSON.parse(page(manifest.exports["./spec.schema.json"])), "7");
  for (const name of readdirSync(join(ROOT, "examples"))) {
    expect(validator.validate(parse(page(`examples/${name}/agent.yaml`))).errors).toEqual([]);
  }
  expect(validator.validate({ format: 1, name: "Job" }).valid).toBe(true);
  expect(validator.validate({ format: 1, name: "Job", nevre: [] }).valid).toBe(false);
});

test("what is bundled has its licence notice, and the lock file names no registry", () => {
  const notices = readFileSync(join(ROOT, "dist/NOTICES.txt"), "utf8");
  for (const name of ["ink", "openai", "@modelcontextprotocol/client", "yaml", "write-file-atomic"]) {
    expect(notices).toContain(`\n${name} ${manifest.devDependencies[name]} (`);
  }
  expect(page("package-lock.json")).not.toContain('"resolved"');
});
