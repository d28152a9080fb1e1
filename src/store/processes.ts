import { randomUUID } from "node:crypto";
import { closeSync, existsSync, mkdirSync, openSync, readdirSync, rmSync } from "node:fs";
import type Libsql from "libsql";
import { privatePath, transaction } from "./database.ts";
import { explained } from "./files.ts";

const SQLITE_BUSY = 5;

/** By folder. Each lock is held for as long as its connection is, which is until the process ends. */
const held = new Map<string, { token: string; lock: Libsql.Database }>();

/**
 * A name for this process, good while it lives. It is the name of a file that the process keeps locked, and the
 * system lets go of the lock however it dies. So a pid used again fools nobody, and nor does a laptop asleep.
 */
export function thisProcess(): string {
  const folder = privatePath("processes");
  // In a transaction, so that no sweep meets a file between its making and its locking.
  const mine = held.get(folder) ?? transaction(() => enrol(folder), "quick");
  held.set(folder, mine);
  return mine.token;
}

export function isAlive(token: string): boolean {
  if (token === held.get(privatePath("processes"))?.token) return true;
  const path = privatePath("processes", token);
  if (!existsSync(path)) return false;
  const probe = connect(path);
  try {
    // A reader's lock, so that two who probe at once do not take each other for the owner.
    probe.exec("PRAGMA schema_version");
    return false;
  } catch (error) {
    if ((error as { rawCode?: number }).rawCode === SQLITE_BUSY) return true;
    throw error;
  } finally {
    probe.close();
  }
}

function enrol(folder: string): { token: string; lock: Libsql.Database } {
  const token = randomUUID();
  const path = privatePath("processes", token);
  explained(`Could not write in ${folder}`, "Mend the folder's permissions, then try again.", () => {
    mkdirSync(folder, { recursive: true });
    for (const other of readdirSync(folder)) if (!isAlive(other)) rmSync(privatePath("processes", other));
    closeSync(openSync(path, "wx", 0o600));
  });
  const lock = connect(path);
  lock.exec("PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE");
  return { token, lock };
}

function connect(path: string): Libsql.Database {
  const Database: typeof Libsql = require("libsql");
  return new Database(path, { timeout: 0 });
}
