import { statSync } from "node:fs";
import { version } from "../../package.json";
import { blockingQuestions } from "../interview/report.ts";
import { attempt, Problem } from "../problem.ts";
import { specDigest } from "../spec/file.ts";
import { agentIds, agentPath, draftPath, loadAgent } from "../store/agents.ts";
import { declareTables, transaction } from "../store/database.ts";
import { interviewPath, readInterview } from "./interviews.ts";
import { situationOf } from "./opening.ts";

/** Fewer than this are read quickly enough, and listing them should create nothing. */
const MANY = 20;

export interface DraftSummary {
  name: string;
  digest: string;
  unfinished: boolean;
  /** Questions that must be answered before it can be approved. */
  open: number;
}

interface Row {
  agent: string;
  stamp: string;
  summary: string;
}

const tables = declareTables(
  "CREATE TABLE IF NOT EXISTS listing (agent TEXT PRIMARY KEY, stamp TEXT NOT NULL, summary TEXT NOT NULL) STRICT;",
);

/** Every agent's draft, or why it cannot be read. Among many, one is read again only when its files have changed. */
export function draftSummaries(): [string, DraftSummary | Problem][] {
  const agents = agentIds();
  const kept = agents.length >= MANY ? attempt(() => tables.all<Row>("SELECT * FROM listing")) : [];
  const rows = new Map((kept instanceof Problem ? [] : kept).map((row) => [row.agent, row]));
  const fresh: Row[] = [];
  const summaries = agents.map((agent): [string, DraftSummary | Problem] => {
    const [row, stamp] = [rows.get(agent), stampOf(agent)];
    if (row?.stamp === stamp) return [agent, JSON.parse(row.summary)];
    const summary = attempt(() => summarise(agent));
    if (!(summary instanceof Problem)) fresh.push({ agent, stamp, summary: JSON.stringify(summary) });
    return [agent, summary];
  });
  if (agents.length >= MANY && fresh.length > 0) attempt(() => transaction(() => fresh.forEach(keep), "quick"));
  return summaries;
}

function summarise(agent: string): DraftSummary {
  const { spec } = loadAgent(draftPath(agent));
  const stored = readInterview(agentPath(agent));
  const open = blockingQuestions(situationOf(spec, stored)).length;
  return { name: spec.name, digest: specDigest(spec), unfinished: stored?.unfinished ?? false, open };
}

function stampOf(agent: string): string {
  const files = [draftPath(agent), interviewPath(agentPath(agent))];
  const stats = files.map((file) => statSync(file, { throwIfNoEntry: false }));
  return [version, ...stats.flatMap((it) => [it?.ino, it?.size, it?.ctimeMs])].join();
}

function keep({ agent, stamp, summary }: Row): void {
  tables.run("INSERT OR REPLACE INTO listing VALUES (?, ?, ?)", agent, stamp, summary);
}
