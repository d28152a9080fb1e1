import { copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Database from "libsql";
import { expect, test } from "vitest";
import { Problem } from "../src/problem.ts";
import { declareTables, scrubDeleted, transaction } from "../src/store/database.ts";
import { appendTrail, id } from "../src/store/trail.ts";
import { readTrail, verifyTrail } from "../src/store/trail-reading.ts";
import { sharedHome } from "./support/books.ts";
import { sandbox } from "./support/cli.ts";

const notes = declareTables("CREATE TABLE IF NOT EXISTS notes (text TEXT) STRICT");
const fileOf = (box) => join(box.home, "private/sayback.db");
const ceilings = (amount) => [
  "setup",
  ...["authoring", "run", "simulation"].flatMap((kind) => [`--${kind}-ceiling`, amount]),
];

function edit(box, sql) {
  const db = new Database(fileOf(box));
  db.exec(`${sql}; PRAGMA wal_checkpoint(TRUNCATE)`);
  db.close();
}

test.each([
  ["UPDATE trail SET facts = '{}' WHERE seq = 2", "Entry 2 has been edited"],
  ["UPDATE trail SET at = '2020' WHERE seq = 3", "Entry 3 has been edited"],
  ["DELETE FROM trail WHERE seq = 1", "Entry 1 has been removed"],
  ["DELETE FROM trail WHERE seq = 3", "last entries were removed"],
  ["DROP TABLE trail; DROP TABLE trail_head", "last entries were removed"],
  [
    "DELETE FROM trail WHERE seq = 3; REPLACE INTO trail_head SELECT 1, seq, hash FROM trail WHERE seq = 2",
    "copy of the head",
  ],
])("--verify notices %s, and later entries do not hide it", async (sql, words) => {
  const box = sandbox();
  await box.run(ceilings("1"));
  edit(box, `DROP TRIGGER trail_no_update; DROP TRIGGER trail_no_delete; ${sql}`);
  expect(await box.run(["trail", "--verify"])).toMatchObject({ code: 1, stdout: expect.stringContaining(words) });
  await box.run(ceilings("2"));
  expect((await box.run(["trail", "--verify"])).code).toBe(1);
});

test("an older database shows, and a head kept elsewhere shows it even without the copy", async () => {
  const box = sandbox();
  await box.run(ceilings("1"));
  edit(box, "SELECT 1");
  copyFileSync(fileOf(box), join(box.dir, "old.db"));
  await box.run(ceilings("2"));
  const { head, ok } = (await box.run(["trail", "--verify", "--json"])).json();
  expect(ok).toBe(true);
  expect((await box.run(["trail", "--head", head])).code).toBe(0);

  for (const ending of ["", "-wal", "-shm"]) rmSync(fileOf(box) + ending, { force: true });
  copyFileSync(join(box.dir, "old.db"), fileOf(box));
  expect((await box.run(["trail", "--verify"])).code).toBe(1);
  rmSync(join(box.home, "private/trail-head"));
  expect((await box.run(["trail", "--head", head])).code).toBe(1);
});

test("an entry holds no free text, and falls with its transaction", () => {
  sharedHome();
  expect(() => appendTrail("erasure", { subject: "Jo Smith" })).toThrow("ids and digests");
  const undone = () => {
    appendTrail("erasure", { subject: id("undone") });
    throw new Error("No.");
  };
  expect(() => transaction(undone)).toThrow("No.");
  appendTrail("erasure", { subject: id("jo@example.com") });
  expect(readTrail({ last: 9 })).toMatchObject([
    { seq: 1, facts: expect.stringMatching(/^{"subject":"[0-9a-f]{64}"}$/) },
  ]);
  expect(() => notes.run("DELETE FROM trail")).toThrow("append-only");
});

test("a chain of several pages verifies", () => {
  sharedHome();
  transaction(() => Array.from({ length: 10_001 }, (_, count) => appendTrail("decision", { count })));
  expect(verifyTrail()).toMatchObject({ entries: 10_001, fault: undefined });
});

test("the database is private and out of git, and deleted text leaves the disk", () => {
  const folder = join(sharedHome().home, "private");
  const onDisk = () => readdirSync(folder).some((name) => readFileSync(join(folder, name)).includes("Jo Smith"));
  notes.run("INSERT INTO notes VALUES (?)", "Jo Smith owes 40. ".repeat(1000));
  expect(onDisk()).toBe(true);
  notes.run("DELETE FROM notes");
  scrubDeleted();
  expect(onDisk()).toBe(false);
  expect([folder, join(folder, "sayback.db")].map((path) => statSync(path).mode & 0o777)).toEqual([0o700, 0o600]);
  expect(readFileSync(join(folder, ".gitignore"), "utf8")).toBe("*\n");
});

test.each([
  ["max_page_count = 1", "the disk is full"],
  ["query_only = ON", "read-only"],
])("a write that fails under %s is a plain problem", (pragma, words) => {
  sharedHome();
  notes.all(`PRAGMA ${pragma}`);
  const write = () => transaction(() => notes.run("INSERT INTO notes VALUES (?)", "x".repeat(100_000)));
  expect(write).toThrow(Problem);
  expect(write).toThrow(words);
});

test("a damaged file, a newer format and a home that cannot be written are named", async () => {
  const box = sandbox();
  mkdirSync(join(box.home, "private"), { recursive: true });
  edit(box, "PRAGMA user_version = 99");
  expect(await box.run(["spend"])).toMatchObject({ code: 2, stderr: expect.stringContaining("newer Sayback") });
  writeFileSync(fileOf(box), "Not a database. ".repeat(500));
  expect(await box.run(["trail"])).toMatchObject({ code: 2, stderr: expect.stringContaining("is damaged") });
  const env = { SAYBACK_HOME: join(fileOf(box), "home") };
  expect(await box.run(ceilings("1"), { env })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("Could not open"),
  });
});
