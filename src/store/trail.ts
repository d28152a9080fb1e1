import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { digest } from "../text/digest.ts";
import { declareTables, privatePath, transaction } from "./database.ts";
import { readText, writeText } from "./files.ts";

export const TRAIL_KINDS = [
  "call",
  "settlement",
  "refusal",
  "approval",
  "setting",
  "run",
  "action",
  "decision",
  "promotion",
  "demotion",
  "erasure",
  "export",
] as const;

export type TrailKind = (typeof TRAIL_KINDS)[number];

/** An id or a digest. Only `id()` makes one, so a plain string in an entry does not compile. */
export type Id = string & { readonly isId: true };
export type Facts = Record<string, Id | number | boolean | undefined>;

/** An entry's place in the chain. Its hash covers every entry up to it. */
export interface Head {
  seq: number;
  hash: string;
}

export interface TrailRow extends Head {
  at: string;
  kind: TrailKind;
  /** As JSON, exactly as it was hashed. */
  facts: string;
}

export const START: Head = { seq: 0, hash: "" };
const ID = /^[\p{L}\p{N}_.:/[\]-]{1,100}$/u;

export const trailTables = declareTables(`
  CREATE TABLE IF NOT EXISTS trail (
    seq INTEGER PRIMARY KEY, at TEXT NOT NULL, kind TEXT NOT NULL, facts TEXT NOT NULL, hash TEXT NOT NULL
  ) STRICT;
  CREATE TABLE IF NOT EXISTS trail_head (one INTEGER PRIMARY KEY, seq INTEGER NOT NULL, hash TEXT NOT NULL) STRICT;
  CREATE TRIGGER IF NOT EXISTS trail_no_update BEFORE UPDATE ON trail
    BEGIN SELECT RAISE(ABORT, 'The trail is append-only.'); END;
  CREATE TRIGGER IF NOT EXISTS trail_no_delete BEFORE DELETE ON trail
    BEGIN SELECT RAISE(ABORT, 'The trail is append-only.'); END;
`);

let anchorAtExit: string | undefined;

/** Text that is not shaped like an id, such as anything with a space in it, is replaced by its digest. */
export function id(text: string): Id;
export function id(text: string | undefined): Id | undefined;
export function id(text: string | undefined): Id | undefined {
  return (text === undefined || ID.test(text) ? text : digest(text)) as Id | undefined;
}

/** Adds an entry and returns its number. Inside a transaction, it stands or falls with that. */
export function appendTrail(kind: TrailKind, facts: Facts): number {
  if (!Object.entries(facts).every((fact) => fact.every((part) => typeof part !== "string" || ID.test(part)))) {
    throw new Error("The trail takes ids and digests only.");
  }
  const entry = { at: new Date().toISOString(), kind, facts: JSON.stringify(facts) };
  return transaction(() => {
    const last = trailHead();
    const seq = last.seq + 1;
    const hash = hashOf({ ...entry, seq }, last.hash);
    trailTables.run("INSERT INTO trail VALUES (?, ?, ?, ?, ?)", seq, entry.at, kind, entry.facts, hash);
    trailTables.run("INSERT OR REPLACE INTO trail_head VALUES (1, ?, ?)", seq, hash);
    if (!anchorAtExit) process.once("exit", moveAnchor);
    anchorAtExit = anchorPath();
    return seq;
  });
}

export function hashOf({ seq, at, kind, facts }: Omit<TrailRow, "hash">, previous: string): string {
  return createHash("sha256").update(`${previous}\n${seq}\n${at}\n${kind}\n${facts}`).digest("hex");
}

/** Kept apart from the entries, so that removing the last ones shows. */
export function trailHead(): Head {
  return trailTables.get<Head>("SELECT seq, hash FROM trail_head") ?? START;
}

export function trailHolds({ seq, hash }: Head): boolean {
  return seq === 0 || trailTables.get<Head>("SELECT hash FROM trail WHERE seq = ?", seq)?.hash === hash;
}

export function headToText({ seq, hash }: Head): string {
  return `${seq}:${hash}`;
}

export function parseHead(text: string): Head | undefined {
  const [, seq, hash] = /^(\d{1,15}):([0-9a-f]{64})$/.exec(text.trim().toLowerCase()) ?? [];
  return hash ? { seq: Number(seq), hash } : undefined;
}

/** A copy of the head outside the database, so that an older or emptied database shows too. */
export function anchorPath(): string {
  return privatePath("trail-head");
}

export function readAnchor(): Head | undefined {
  return existsSync(anchorPath()) ? parseHead(readText(anchorPath(), 1)) : START;
}

function moveAnchor(): void {
  if (anchorAtExit !== anchorPath() || !existsSync(privatePath())) return;
  try {
    // Flushes the log, so that a power cut cannot leave the anchor ahead of the entries.
    trailTables.get("PRAGMA wal_checkpoint(PASSIVE)");
    const [anchor, head] = [readAnchor(), trailHead()];
    // An anchor that no longer holds is evidence, and stays.
    if (anchor && head.seq > anchor.seq && trailHolds(anchor)) writeText(anchorPath(), `${headToText(head)}\n`, 0o600);
  } catch {
    // The command's work is done, and an anchor that lags is still true.
  }
}
