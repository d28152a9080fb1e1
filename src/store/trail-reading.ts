import { hasDatabase } from "./database.ts";
import {
  anchorPath,
  type Head,
  hashOf,
  readAnchor,
  START,
  type TrailKind,
  type TrailRow,
  trailHead,
  trailHolds,
  trailTables,
} from "./trail.ts";

const PAGE = 5000;

export interface TrailFilter {
  kind?: TrailKind;
  agent?: string;
  /** How many of the latest to give. */
  last: number;
}

export interface Verdict {
  /** How many entries hold, from the first. */
  entries: number;
  head: Head;
  fault?: string;
}

/** Oldest first. */
export function readTrail({ kind, agent, last }: TrailFilter): TrailRow[] {
  if (!hasDatabase()) return [];
  const sql = `SELECT * FROM trail WHERE (?1 IS NULL OR kind = ?1)
    AND (?2 IS NULL OR (json_valid(facts) AND facts ->> 'agent' = ?2)) ORDER BY seq DESC LIMIT CAST(?3 AS INTEGER)`;
  return trailTables.all<TrailRow>(sql, kind ?? null, agent ?? null, last).reverse();
}

/** Follows the chain, and checks it against the stored head, the copy beside the database and `expected`. */
export function verifyTrail(expected: Head = START): Verdict {
  // Read in this order, each is no later than the next, whatever other processes append meanwhile.
  const anchor = readAnchor();
  const exists = hasDatabase();
  const recorded = exists ? trailHead() : START;
  const chain = exists ? followChain() : { head: START };
  const { head } = chain;
  const missing = (known: Head, source: string): string | undefined => {
    if (known.seq > head.seq)
      return `${source} is at entry ${known.seq}, but the trail ends at ${head.seq}: the last entries were removed.`;
    return trailHolds(known)
      ? undefined
      : `Entry ${known.seq} is not the one in ${source.toLowerCase()}: the trail was rewritten.`;
  };
  const fault =
    chain.fault ??
    missing(recorded, "The stored head") ??
    (exists && head.seq > trailHead().seq
      ? "There are entries past the stored head, which Sayback did not write."
      : undefined) ??
    (anchor ? missing(anchor, "The copy of the head") : `${anchorPath()} has been edited.`) ??
    missing(expected, "The head that you gave");
  return { entries: head.seq, head, fault };
}

function followChain(): { head: Head; fault?: string } {
  let head = START;
  for (let after = Number.MIN_SAFE_INTEGER; ; after = head.seq) {
    const rows = trailTables.all<TrailRow>(`SELECT * FROM trail WHERE seq > ? ORDER BY seq LIMIT ${PAGE}`, after);
    for (const row of rows) {
      if (row.seq > head.seq + 1) return { head, fault: `Entry ${head.seq + 1} has been removed.` };
      if (row.hash !== hashOf(row, head.hash)) return { head, fault: `Entry ${row.seq} has been edited.` };
      head = { seq: row.seq, hash: row.hash };
    }
    if (rows.length < PAGE) return { head };
  }
}
