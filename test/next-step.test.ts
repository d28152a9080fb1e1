import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { sandbox } from "./support/cli.ts";
import { LOOKUP_YAML, lookingUp, rehearsing } from "./support/rehearsing.ts";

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
