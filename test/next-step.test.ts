import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parseSpec } from "../src/spec/file.ts";
import { sharedHome } from "./support/books.ts";
import { sandbox } from "./support/cli.ts";
import { LOOKUP_YAML, lookingUp, rehearsing } from "./support/rehearsing.ts";
import { openTerminal } from "./support/terminal.ts";
import { approvedAgent } from "./support/trusting.ts";

const JOB = `${LOOKUP_YAML}never: [{ text: be rude }]\n`;

test("with no model, an approval and the list name only what can be done without one", async () => {
  const box = sandbox();
  box.write("job.yaml", JOB);
  const approved = await box.run(["approve", "job.yaml", "--yes"]);
  const listed = await box.run(["list"]);
  expect(listed.stdout).toContain("Order lookups: approved");
  for (const { stdout, stderr } of [approved, listed]) expect(stdout + stderr).not.toContain("sayback simulate");

  const [command] = /(?<=sayback )export .*/.exec(listed.stdout);
  expect(approved.stderr).toContain(command);
  expect((await box.run(command.split(" "))).code).toBe(0);
  expect(existsSync(join(box.dir, "skills/order-lookups/SKILL.md"))).toBe(true);
});

test("with a model, an approval leads to a rehearsal", async () => {
  const box = await rehearsing(lookingUp, JOB);
  expect((await box.run(["approve", "refunds.yaml", "--yes"])).stderr).toMatch(/sayback simulate order-lookups\n$/);
});

test("an agent whose tools are only a saved list is sent to connect them, before anyone types a case", async () => {
  const box = sharedHome();
  const spec = parseSpec(`language: pt\n${JOB}`, "job.yaml");
  await box.run([
    "tools",
    "add",
    box.write("shop.json", { tools: [{ name: "orders.get", inputSchema: { type: "object" } }] }),
  ]);
  approvedAgent("lookups", spec, { stage: "copilot" });
  const { stderr } = await box.run(["promote", "lookups", "--to", "copilot"]);
  expect(stderr).toMatch(/não pode agir.*sayback tools add --name shop/s);
  const terminal = openTerminal(box, ["run", "lookups"]);
  expect(await terminal.exitCode()).toBe(3);
  expect(terminal.screen()).toContain("não pode agir");
});

test("erasing speaks the language of the terminal", async () => {
  const { stdout } = await sandbox({ LANG: "es_ES.UTF-8" }).run(["erase", "--subject", "Ana Ruiz"]);
  expect(stdout).toBe("No había nada que borrar.\n");
});
