import { Problem } from "../../problem.ts";
import { agentIdOf } from "../../store/agents.ts";
import { type ErasureCause, type PlaceKept, placesOlderThan, retentionDays } from "../../store/content-places.ts";
import { erasePlaces, placesMatching, type Selection } from "../../store/erasure.ts";
import { openItems } from "../../store/inbox.ts";
import { changeSettings } from "../../store/setting-changes.ts";
import { findSimulation, listSimulations } from "../../store/simulations.ts";
import { oneLine } from "../../text/printable.ts";
import { columns } from "../columns.ts";
import { confirmed } from "../confirm.ts";
import { type CommonFlags, printMessage, printResult } from "../output.ts";

type EraseFlags = CommonFlags & Selection & { retention?: number };

const MIN_SUBJECT_LENGTH = 3;
/** Narrowest first. */
const SELECTORS = ["subject", "run", "simulation", "agent"] as const;

export async function erase(flags: EraseFlags): Promise<void> {
  const { retention } = flags;
  const cause: ErasureCause | undefined = retention ? "retention" : SELECTORS.find((name) => flags[name] !== undefined);
  if (!cause) return showKept(flags);
  const find = (): PlaceKept[] => (retention ? placesOlderThan(retention) : placesMatching(selectionOf(flags)));
  const found = find();
  if (found.length > 0) {
    printMessage(`This will erase, for good:\n${table(found)}`);
    const runs = new Set(found.map(({ id }) => id));
    const waiting = openItems().filter(({ run }) => runs.has(run));
    if (waiting.length > 0)
      printMessage(`These inbox items can then never be decided: ${waiting.map(({ id }) => id).join(", ")}.`);
    const answers = { no: "No, keep it", yes: "Yes, erase it" };
    if (!(await confirmed(flags, "en", "Erase it?", answers))) return printMessage("Nothing was erased.");
  }
  if (retention) await changeSettings((settings) => ({ ...settings, retentionDays: retention }));
  // More may have come while the question was open.
  const places = flags.yes ? found : find();
  erasePlaces(places, cause);
  const done = places.length > 0 ? "Erased. Copies that you saved elsewhere are not." : "There was nothing to erase.";
  const days = retentionDays();
  printResult(flags, { erased: byOwner(places), retentionDays: days }, retention ? `${done} ${keptFor(days)}` : done);
  printMessage("\nNext: sayback trail --kind erasure");
}

function showKept(flags: CommonFlags): void {
  const [places, days] = [placesMatching({}), retentionDays()];
  const text = `${table(places) || "No cases or runs are kept."}\n\n${keptFor(days)}`;
  printResult(flags, { kept: byOwner(places), retentionDays: days }, text);
  printMessage("\nNothing was erased. Next: sayback erase with --subject, --simulation or --agent");
}

function selectionOf({ subject, simulation, run, agent }: Selection): Selection {
  if (subject !== undefined && subject.trim().length < MIN_SUBJECT_LENGTH) {
    throw new Problem("That subject is too short to tell anyone by.", "Give a whole name, address or number.");
  }
  if (simulation !== undefined && !findSimulation(simulation)) {
    throw new Problem(`There is no simulation called "${oneLine(simulation)}".`, "Run `sayback erase` to see them.");
  }
  // An agent's data can outlive its folder.
  const isKnown = (id: string): boolean => listSimulations(id).length + placesMatching({ agent: id }).length > 0;
  return { subject, simulation, run, agent: agent === undefined || isKnown(agent) ? agent : agentIdOf(agent) };
}

function byOwner(places: PlaceKept[]): { agent: string; kind: string; id: string; cases: number }[] {
  const owners = new Map<string, { agent: string; kind: string; id: string; cases: number }>();
  for (const { agent, kind, id, part } of places) {
    const cases = (owners.get(id)?.cases ?? 0) + Number(/^\d*$/.test(part));
    owners.set(id, { agent, kind, id, cases });
  }
  return [...owners.values()];
}

function table(places: PlaceKept[]): string {
  const what = (cases: number): string =>
    cases === 0 ? "answers given" : `${cases} ${cases === 1 ? "case" : "cases"}`;
  return columns(
    byOwner(places).map(({ agent, kind, id, cases }) => [agent, kind, id, kind === "run" ? "" : what(cases)]),
  );
}

function keptFor(days: number): string {
  return `Cases and runs' data are kept for ${days} ${days === 1 ? "day" : "days"}.`;
}
