import { randomBytes } from "node:crypto";
import { mkdirSync } from "node:fs";
import type { Case } from "../rehearsal/case.ts";
import type { Rehearsal } from "../rehearsal/rehearsal.ts";
import type { Spec } from "../spec/spec.ts";
import type { Language } from "../wording/languages.ts";
import { speaker } from "../wording/wording.ts";
import { type Content, keptContent, type Place, readContent, writeContent } from "./content.ts";
import { declareTables, hasDatabase, privatePath, transaction } from "./database.ts";
import { Lock } from "./lock.ts";

/** Holds no customer data, so it outlives erasure. Its cases are numbered from 1 to `cases`. */
export interface Simulation {
  id: string;
  agent: string;
  specDigest: string;
  model: string;
  startedAt: string;
  /** When every case last had a result. */
  finishedAt: string | null;
  cases: number;
}

export type SimulationRef = Pick<Simulation, "id" | "agent">;

const tables = declareTables(`
  CREATE TABLE IF NOT EXISTS simulations (
    seq INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, agent TEXT NOT NULL, spec_digest TEXT NOT NULL,
    model TEXT NOT NULL, started_at TEXT NOT NULL, finished_at TEXT, cases INTEGER NOT NULL, spec TEXT NOT NULL
  ) STRICT;
  CREATE INDEX IF NOT EXISTS simulations_by_agent ON simulations (agent);
`);

const SIMULATIONS = `SELECT id, agent, spec_digest AS specDigest, model, started_at AS startedAt,
  finished_at AS finishedAt, cases FROM simulations`;

/** `source` is the digest of the cases as they came, by which the same ones are known again. */
export function createSimulation(
  { agent, specDigest, model }: Pick<Simulation, "agent" | "specDigest" | "model">,
  spec: Spec,
  cases: Case[],
  source: string,
): Simulation {
  const [id, startedAt] = [`sim-${randomBytes(4).toString("hex")}`, new Date().toISOString()];
  const simulation = { id, agent, specDigest, model, startedAt, finishedAt: null, cases: cases.length };
  transaction(() => {
    tables.run(
      "INSERT INTO simulations (id, agent, spec_digest, model, started_at, cases, spec) VALUES (?,?,?,?,?,?,?)",
      ...[id, agent, specDigest, model, startedAt, cases.length, JSON.stringify(spec)],
    );
    writeContent(casePlace(simulation, 1), "source", source);
    for (const [index, one] of cases.entries()) saveCase(simulation, index + 1, one);
  });
  return simulation;
}

/** Newest first. */
export function listSimulations(agent: string): Simulation[] {
  return hasDatabase() ? tables.all<Simulation>(`${SIMULATIONS} WHERE agent = ? ORDER BY seq DESC`, agent) : [];
}

export function findSimulation(id: string): Simulation | undefined {
  return hasDatabase() ? tables.get<Simulation>(`${SIMULATIONS} WHERE id = ?`, id) : undefined;
}

/** As it was rehearsed. The draft may have changed since. */
export function simulatedSpec({ id }: SimulationRef): Spec {
  return JSON.parse((tables.get("SELECT spec FROM simulations WHERE id = ?", id) as { spec: string }).spec);
}

export function sourceOf(simulation: SimulationRef): string | undefined {
  return keptContent(casePlace(simulation, 1), "source");
}

/** So that two terminals do not pay for the same cases. */
export function lockSimulation({ id }: SimulationRef, language: Language): Promise<Lock> {
  mkdirSync(privatePath("locks", id), { recursive: true });
  return new Lock(privatePath("locks", id), language, speaker(language, "rehearsal")("busy")).take();
}

export function markFinished({ id }: SimulationRef): void {
  transaction(() => tables.run("UPDATE simulations SET finished_at = ? WHERE id = ?", new Date().toISOString(), id));
}

export function caseNumbers({ cases }: Pick<Simulation, "cases">): number[] {
  return Array.from({ length: cases }, (_, index) => index + 1);
}

/** Where a case is filed. Whatever else is written there, such as a correction, is erased with it. */
export function casePlace({ id, agent }: SimulationRef, number: number): Place {
  return { kind: "simulation", id, agent, part: String(number) };
}

/** With whatever the author's answers have added to it, so that it can be rehearsed again by itself. */
export function readCase(simulation: SimulationRef, number: number): Content<Case> {
  return readContent(casePlace(simulation, number), "case");
}

export function saveCase(simulation: SimulationRef, number: number, one: Case): void {
  writeContent(casePlace(simulation, number), "case", one);
}

/** Absent until the case has been rehearsed. */
export function readResult(simulation: SimulationRef, number: number): Content<Rehearsal> {
  return readContent(casePlace(simulation, number), "result");
}

export function saveResult(simulation: SimulationRef, number: number, result: Rehearsal): void {
  writeContent(casePlace(simulation, number), "result", result);
}
