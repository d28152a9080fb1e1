import { readdir } from "node:fs/promises";
import { type Choice, choose } from "../../form/asking.ts";
import { pastRunsAsCases } from "../../live/as-case.ts";
import { Problem } from "../../problem.ts";
import { hanging } from "../../readback/text.ts";
import type { Case } from "../../rehearsal/case.ts";
import { type CaseFile, MAX_INPUT_LENGTH, readCaseFile } from "../../rehearsal/files/case-file.ts";
import { typeCase } from "../../rehearsal/playing.ts";
import type { Agent } from "../../store/agents.ts";
import { listSimulations, type Simulation } from "../../store/simulations.ts";
import { excerpt } from "../../text/shorten.ts";
import { speaker } from "../../wording/wording.ts";
import { type CommonFlags, canPrompt, printMessage } from "../output.ts";
import { readingWidth, typed } from "../reading.ts";

export interface SimulateFlags extends CommonFlags {
  case?: string[];
  pastRuns?: boolean;
  resume?: string | true;
  columns?: string[];
  sheet?: string;
  first?: number;
  afresh?: boolean;
  dryRun?: boolean;
  all?: boolean;
  html?: string;
  concurrency: number;
}

/** Not the lock files that spreadsheet programs leave beside an open one. */
const CASE_FILE = /^[^.~].*\.(csv|tsv|xlsx|jsonl)$/i;
const BAD_ROWS_SHOWN = 20;
const PAST_RUNS_TAKEN = 100;

/** A paragraph on stderr. */
export function tell(text: string): void {
  printMessage(hanging(text, readingWidth()));
}

/** New cases, or a simulation to go on with. */
export async function sourceFor(
  agent: Agent,
  path: string | undefined,
  flags: SimulateFlags,
): Promise<CaseFile | Simulation> {
  const say = speaker(agent.spec.language, "rehearsal");
  const howToGive = say("noCases.next", typed(agent));
  if (flags.resume !== undefined) {
    const earlier = listSimulations(agent.id).find(({ id }) => flags.resume === true || id === flags.resume);
    if (earlier && path === undefined) return earlier;
    throw new Problem(say(earlier ? "resume.withCases" : "resume.none"), howToGive);
  }
  const file: CaseFile =
    path === undefined ? { cases: [], badRows: [], columns: [] } : await readCaseFile(path, flags, say);
  for (const { line, why } of file.badRows.slice(0, BAD_ROWS_SHOWN)) tell(say("row", { line: String(line), why }));
  if (file.badRows.length > BAD_ROWS_SHOWN) tell(say("row.more", { count: file.badRows.length - BAD_ROWS_SHOWN }));
  if (file.sheet !== undefined) tell(say("sheet", { name: file.sheet }));
  if (file.columns.length > 1) tell(say("columns", { names: excerpt(file.columns.join(", "), 400) }));
  const given: Case[] = (flags.case ?? []).map((input) => ({ input }));
  for (const past of flags.pastRuns ? pastRunsAsCases(agent.id) : []) {
    if (given.push(past) >= (flags.first ?? PAST_RUNS_TAKEN)) break;
  }
  if (flags.pastRuns && given.length === 0) throw new Problem(say("noRuns"), howToGive);
  if (path === undefined && given.length === 0 && canPrompt(flags)) {
    const chosen = await askSource(agent);
    if (typeof chosen === "string") return sourceFor(agent, chosen, flags);
    if ("id" in chosen) return chosen;
    given.push(chosen);
  }
  if (flags.case?.some((input) => input.length > MAX_INPUT_LENGTH)) throw new Problem(say("type.tooLong"), howToGive);
  const cases = [...file.cases, ...given].slice(0, flags.first);
  if (cases.length === 0)
    throw new Problem(path === undefined ? say("noCases") : say("file.empty", { path }), howToGive);
  return { ...file, cases };
}

/** A string is the path of a file. */
async function askSource(agent: Agent): Promise<Case | Simulation | string> {
  const { id, spec } = agent;
  const names = await readdir(".").catch(() => []);
  const files = names.filter((name) => CASE_FILE.test(name));
  const say = speaker(spec.language, "rehearsal");
  const { runDialog } = await import("../../ui/run-dialog.ts");
  const [latest] = listSimulations(id);
  return runDialog(function* () {
    const goOn = latest ? [{ value: latest, label: say("source.latest", { count: latest.cases }) }] : [];
    const choices: Choice<Simulation | string | undefined>[] = [
      ...files.map((name) => ({ value: name, label: say("source.file", { name }) })),
      { value: undefined, label: say("source.type") },
      ...goOn,
    ];
    const asking = { title: say("source"), help: say("source.help", typed(agent)), evenIfAlone: true };
    return (yield* choose(asking, choices)) ?? (yield* typeCase(spec));
  }, spec.language);
}
