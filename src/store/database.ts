import { chmodSync, closeSync, existsSync, mkdirSync, openSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import type Libsql from "libsql";
import { EXIT, Problem } from "../problem.ts";
import { explained } from "./files.ts";
import { homePath } from "./home.ts";

/** Goes up when an older Sayback could no longer use the file safely. New tables do not change it. */
const FORMAT = 1;
const BUSY_SECONDS = 30;
const MEND_FOLDER = "Free some space or mend the folder's permissions, then try again.";

/** libsql binds every number as a REAL, so declare tables STRICT, which stores whole ones as INTEGER. */
export type Value = string | number | Buffer | null;

/** Statements are prepared once and kept, so `sql` is a constant and values go in its `?`s. */
export interface Tables {
  /** Returns how many rows changed. */
  run(sql: string, ...values: Value[]): number;
  get<Row>(sql: string, ...values: Value[]): Row | undefined;
  all<Row>(sql: string, ...values: Value[]): Row[];
}

interface Open {
  path: string;
  db: Libsql.Database;
  statements: Map<string, Libsql.Statement<[Value[]]>>;
  declared: Set<string>;
}

let open: Open | undefined;

/** A path in the folder that only its owner can read, and that git ignores. */
export function privatePath(...parts: string[]): string {
  return homePath("private", ...parts);
}

export function databasePath(): string {
  return privatePath("sayback.db");
}

/** Ask before a read, so that looking creates nothing and loads nothing. */
export function hasDatabase(): boolean {
  return existsSync(databasePath());
}

/** A store module's own tables. `schema` is its CREATE … IF NOT EXISTS statements, run at their first use. */
export function declareTables(schema: string): Tables {
  function using<T>(sql: string, work: (statement: Libsql.Statement<[Value[]]>) => T): T {
    const { db, statements, declared } = connection();
    try {
      if (!declared.has(schema)) db.exec(schema);
      declared.add(schema);
      const statement = statements.get(sql) ?? db.prepare<[Value[]]>(sql);
      statements.set(sql, statement);
      return work(statement);
    } catch (error) {
      throw plain(error);
    }
  }

  return {
    run: (sql, ...values) => using(sql, (statement) => statement.run(values).changes),
    all: <Row>(sql: string, ...values: Value[]) => using(sql, (statement) => statement.all(values) as Row[]),
    // Not libsql's `get`, which adds a field of its own and takes a failed read for no row.
    get: <Row>(sql: string, ...values: Value[]) => using(sql, (statement) => statement.all(values)[0] as Row),
  };
}

/**
 * All of `work` or none, with no other process writing meanwhile. `work` is synchronous. Inside another
 * transaction it is part of that one. A `quick` one survives kill -9, and a `durable` one a power cut too.
 */
export function transaction<T>(work: () => T, safety: "durable" | "quick" = "durable"): T {
  const { db, declared } = connection();
  const nested = db.inTransaction;
  const sync = safety === "durable" ? "FULL" : "NORMAL";
  execute(nested ? "SAVEPOINT inner" : `PRAGMA synchronous = ${sync}; BEGIN IMMEDIATE`);
  try {
    const result = work();
    if (result instanceof Promise) throw new Error("A transaction cannot wait for a promise.");
    execute(nested ? "RELEASE inner" : "COMMIT");
    return result;
  } catch (error) {
    // SQLite rolls back by itself on a full disk. Tables that were first made here go too.
    if (db.inTransaction) execute(nested ? "ROLLBACK TO inner; RELEASE inner" : "ROLLBACK");
    declared.clear();
    throw error;
  }
}

/** Deleted rows are overwritten in the database at once. Call this after the commit, to empty its log as well. */
export function scrubDeleted(): void {
  const result = declareTables("").get<{ busy: number }>("PRAGMA wal_checkpoint(TRUNCATE)");
  if (result?.busy) throw plain({ rawCode: 5 });
}

/** Reads every page, and takes the write lock. Throws the `Problem` that a command would meet. */
export function checkDatabase(): void {
  const result = declareTables("").get<{ quick_check: string }>("PRAGMA quick_check(1)");
  if (result?.quick_check !== "ok") throw plain({ rawCode: 11 });
  transaction(() => execute(`PRAGMA user_version = ${FORMAT}`));
}

function execute(sql: string): void {
  try {
    connection().db.exec(sql);
  } catch (error) {
    throw plain(error);
  }
}

function connection(): Open {
  const path = databasePath();
  if (open?.path === path) return open;
  createPrivately(path);
  const Database: typeof Libsql = createRequire(import.meta.url)("libsql");
  try {
    const db = new Database(path, { timeout: BUSY_SECONDS * 1000 });
    prepareFile(db);
    open?.db.close();
    open = { path, db, statements: new Map(), declared: new Set() };
    return open;
  } catch (error) {
    throw plain(error);
  }
}

function createPrivately(path: string): void {
  explained(`Could not open ${path}`, MEND_FOLDER, () => {
    mkdirSync(privatePath(), { recursive: true });
    chmodSync(privatePath(), 0o700);
    if (!existsSync(privatePath(".gitignore"))) writeFileSync(privatePath(".gitignore"), "*\n");
    // SQLite gives its other files the mode of this one.
    closeSync(openSync(path, "a", 0o600));
  });
}

function prepareFile(db: Libsql.Database): void {
  const giveUpAt = Date.now() + BUSY_SECONDS * 1000;
  for (;;) {
    try {
      db.exec("PRAGMA journal_mode = WAL");
      break;
    } catch (error) {
      // When several processes meet a new file, SQLite refuses this switch without waiting.
      if (codeOf(error) !== 5 || Date.now() > giveUpAt) throw error;
    }
  }
  db.exec("PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY; PRAGMA foreign_keys = ON");
  const [format] = db.prepare("PRAGMA user_version").pluck().all() as [number];
  if (format === 0) db.exec(`PRAGMA user_version = ${FORMAT}`);
  if (format > FORMAT) {
    throw new Problem(`${databasePath()} was written by a newer Sayback (format ${format}).`, "Update Sayback.");
  }
}

/** SQLite's primary result code: https://sqlite.org/rescode.html */
function codeOf(error: unknown): number {
  return ((error as { rawCode?: number }).rawCode ?? 0) & 0xff;
}

function plain(error: unknown): unknown {
  open?.statements.clear();
  const path = databasePath();
  switch (codeOf(error)) {
    case 5:
      return new Problem(
        `Another program has kept ${path} locked for ${BUSY_SECONDS} seconds.`,
        "Close it, then try again.",
        EXIT.unavailable,
      );
    case 13:
      return new Problem(`Could not write ${path}: the disk is full.`, "Free some space, then try again.");
    case 3:
    case 8:
    case 10:
    case 14:
      return new Problem(`Could not write ${path}: the disk is full, failing or read-only.`, MEND_FOLDER);
    case 11:
    case 26:
      return new Problem(
        `${path} is damaged.`,
        `Restore ${privatePath()} from a backup, or move that folder away to start afresh. Your agents are not in it.`,
      );
    default:
      return error;
  }
}
