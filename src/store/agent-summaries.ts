import { statSync } from "node:fs";
import { version } from "../../package.json";
import { attempt, Problem } from "../problem.ts";
import { agentIds } from "./agents.ts";
import { declareTables, transaction } from "./database.ts";

/** Fewer than this are read quickly enough, and looking at them should create nothing. */
const MANY = 20;

interface Row {
  agent: string;
  stamp: string;
  summary: string;
}

const tables = declareTables(`
  CREATE TABLE IF NOT EXISTS agent_summaries (
    kind TEXT NOT NULL, agent TEXT NOT NULL, stamp TEXT NOT NULL, summary TEXT NOT NULL, PRIMARY KEY (kind, agent)
  ) STRICT;
`);

/**
 * A JSON summary of every agent, or why it cannot be made. Among many agents, one is made again only when the files
 * that it comes from have changed.
 */
export function agentSummaries<T>(
  kind: string,
  filesOf: (agent: string) => string[],
  summarise: (agent: string) => T,
): [string, T | Problem][] {
  const agents = agentIds();
  const isKept = agents.length >= MANY;
  const kept = isKept ? attempt(() => tables.all<Row>("SELECT * FROM agent_summaries WHERE kind = ?", kind)) : [];
  const rows = new Map((kept instanceof Problem ? [] : kept).map((row) => [row.agent, row]));
  const fresh: Row[] = [];
  const summaries = agents.map((agent): [string, T | Problem] => [
    agent,
    attempt(() => {
      const [row, stamp] = [rows.get(agent), stampOf(filesOf(agent))];
      if (row?.stamp === stamp) return JSON.parse(row.summary);
      const summary = summarise(agent);
      fresh.push({ agent, stamp, summary: JSON.stringify(summary) });
      return summary;
    }),
  ]);
  const keep = ({ agent, stamp, summary }: Row): void =>
    void tables.run("INSERT OR REPLACE INTO agent_summaries VALUES (?, ?, ?, ?)", kind, agent, stamp, summary);
  if (isKept && fresh.length > 0) attempt(() => transaction(() => fresh.forEach(keep), "quick"));
  return summaries;
}

function stampOf(files: string[]): string {
  const stats = files.map((file) => statSync(file, { throwIfNoEntry: false }));
  return [version, ...stats.flatMap((it) => [it?.ino, it?.size, it?.ctimeMs])].join();
}
