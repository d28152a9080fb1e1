import { existsSync } from "node:fs";
import { join } from "node:path";
import Database from "libsql";
import { expect, test, vi } from "vitest";
import { ContentErased, readContent, writeContent } from "../src/store/content.ts";
import { erasePlaces, placesMatching } from "../src/store/erasure.ts";
import { sandbox } from "./support/cli.ts";
import { filesHolding, LOOKUP_YAML, lookingUp, lookupCase, rehearsing } from "./support/rehearsing.ts";

async function rehearsed() {
  const box = await rehearsing(lookingUp, LOOKUP_YAML);
  const file = box.cases(["Q7741 from\nJOÃO  Ana", "Q8852 about a banana"].map(lookupCase));
  return { ...box, report: (await box.simulate(file, "--json")).json() };
}

test("erases a subject's cases from every file, and only with a yes", async () => {
  const box = await rehearsed();
  expect((await box.run(["erase", "--subject", "joao ana"])).code).toBe(2);
  expect(filesHolding(box.home, "Q7741")).toContain(box.report.page);
  expect((await box.run(["erase", "--subject", "ana", "--yes", "--json"])).json().erased).toMatchObject([{ cases: 1 }]);
  expect(filesHolding(box.home, "Q7741")).toEqual([]);
  expect(filesHolding(box.home, "Q8852")).not.toEqual([]);
  expect((await box.simulate("--resume", "--json")).json()).toMatchObject({ erased: 1, cases: [{ number: 2 }] });
  const { entries } = (await box.run(["trail", "--kind", "erasure", "--json"])).json();
  expect(entries.map((entry) => entry.facts)).toEqual([
    { by: "subject", agent: "order-lookups", simulation: box.report.simulation, parts: 1 },
  ]);
});

test.each(["simulation", "agent"])("erases by %s", async (by) => {
  const box = await rehearsed();
  await box.run(["erase", `--${by}`, box.report[by], "--yes"]);
  expect([...filesHolding(box.home, "Q7741"), ...filesHolding(box.home, "Q8852")]).toEqual([]);
});

test("erases what is past the retention setting when the store is next used", async () => {
  const box = await rehearsed();
  await box.run(["erase", "--retention", "30"]);
  const db = new Database(join(box.home, "private/sayback.db"));
  const daysAgo = (days) => new Date(Date.now() - days * 86_400_000).toISOString();
  db.prepare("UPDATE content_places SET made_at = iif(part = '1', ?, ?)").run([daysAgo(31), daysAgo(29)]);
  db.close();
  expect((await box.simulate("--resume", "--json")).json().erased).toBe(1);
  expect(filesHolding(box.home, "Q7741")).toEqual([]);
});

test("leaves no copy of a value that was rewritten many times, and tells erased from never there", () => {
  const { home } = sandbox();
  vi.stubEnv("SAYBACK_HOME", home);
  const place = (number) => ({ kind: "run", id: `run-${number}`, agent: number % 2 ? "odd" : "even" });
  expect([readContent(place(1), "state").state, existsSync(home)]).toEqual(["absent", false]);
  for (let step = 1; step < 600; step++) {
    const { agent } = place(step % 40);
    writeContent(place(step % 40), "state", `secret-of-${agent} `.repeat(((step * 37) % 90) + 1));
  }
  erasePlaces(placesMatching({ agent: "odd" }), "agent");
  expect(filesHolding(home, "secret-of-odd")).toEqual([]);
  expect([1, 2, 99].map((number) => readContent(place(number), "state").state)).toEqual(["erased", "kept", "absent"]);
  expect(() => writeContent(place(1), "state", "back again")).toThrow(ContentErased);
  vi.unstubAllEnvs();
});
