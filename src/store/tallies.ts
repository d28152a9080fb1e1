import { declareTables } from "./database.ts";

/** A call that was sent and has not been known to fail. */
export interface Sent {
  id: number;
  run: string;
  call: number;
}

/** What one call adds to one measure, as exact decimals. `doubtful` may be "unknown". */
export interface Share {
  sent: number;
  certain: string;
  doubtful: string;
  negative: string;
}

// Nothing here is customer data, so erasure leaves it. A measure is a digest of what a tally counts on one tool.
const tables = declareTables(`
  CREATE TABLE IF NOT EXISTS sent_calls (
    id INTEGER PRIMARY KEY AUTOINCREMENT, agent TEXT NOT NULL, tool TEXT NOT NULL, at INTEGER NOT NULL,
    run TEXT NOT NULL, call INTEGER NOT NULL, UNIQUE (run, call)
  ) STRICT;
  CREATE TABLE IF NOT EXISTS tally_shares (
    sent INTEGER NOT NULL REFERENCES sent_calls ON DELETE CASCADE, measure TEXT NOT NULL, at INTEGER NOT NULL,
    certain TEXT NOT NULL, doubtful TEXT NOT NULL, negative TEXT NOT NULL, PRIMARY KEY (sent, measure)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX IF NOT EXISTS tally_shares_by_time ON tally_shares (measure, at);
  CREATE TABLE IF NOT EXISTS tally_subjects (
    sent INTEGER NOT NULL REFERENCES sent_calls ON DELETE CASCADE, hash TEXT NOT NULL, PRIMARY KEY (sent, hash)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX IF NOT EXISTS tally_subjects_by_hash ON tally_subjects (hash);
  CREATE TABLE IF NOT EXISTS tally_marks (name TEXT PRIMARY KEY, through INTEGER NOT NULL) STRICT;
`);

const SHARE = "SELECT tally_shares.sent, certain, doubtful, negative FROM";

export function noteSent(agent: string, tool: string, { run, call }: Omit<Sent, "id">): void {
  tables.run("INSERT INTO sent_calls VALUES (NULL, ?, ?, ?, ?, ?)", agent, tool, Date.now(), run, call);
}

export function forgetSent({ run, call }: Omit<Sent, "id">): void {
  tables.run("DELETE FROM sent_calls WHERE run = ? AND call = ?", run, call);
}

/** The calls since `since` that have no share in a measure. `mark` names where the last such search left off. */
export function takeUnmeasured(agent: string, tool: string, measure: string, mark: string, since: number): Sent[] {
  const found = tables.all<Sent>(
    `SELECT id, run, call FROM sent_calls WHERE id > COALESCE((SELECT through FROM tally_marks WHERE name = ?), 0)
     AND agent = ? AND tool = ? AND at >= ?
     AND NOT EXISTS (SELECT 1 FROM tally_shares WHERE sent = sent_calls.id AND measure = ?) ORDER BY id`,
    ...[mark, agent, tool, since, measure],
  );
  tables.run("INSERT OR REPLACE INTO tally_marks SELECT ?, COALESCE(MAX(id), 0) FROM sent_calls", mark);
  return found;
}

/** `subjects` are keyed hashes of what the call was about. */
export function keepShare(measure: string, { sent, certain, doubtful, negative }: Share, subjects: string[]): void {
  const sql = "INSERT INTO tally_shares SELECT id, ?, at, ?, ?, ? FROM sent_calls WHERE id = ?";
  tables.run(sql, measure, certain, doubtful, negative, sent);
  for (const hash of subjects) tables.run("INSERT OR IGNORE INTO tally_subjects VALUES (?, ?)", sent, hash);
}

export function sharesSince(measure: string, since: number): Share[] {
  return tables.all<Share>(`${SHARE} tally_shares WHERE measure = ? AND at >= ?`, measure, since);
}

export function sharesAbout(subject: string, measure: string, since: number): Share[] {
  const sql = `${SHARE} tally_subjects CROSS JOIN tally_shares USING (sent) WHERE hash = ? AND measure = ? AND at >= ?`;
  return tables.all<Share>(sql, subject, measure, since);
}
