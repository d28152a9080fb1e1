import { Problem } from "../../problem.ts";
import { agentIdOf } from "../../store/agents.ts";
import { type ErasureCause, type PlaceKept, placesOlderThan, retentionDays } from "../../store/content-places.ts";
import { erasePlaces, placesMatching, type Selection } from "../../store/erasure.ts";
import { openItems } from "../../store/inbox.ts";
import { changeSettings } from "../../store/setting-changes.ts";
import { findSimulation, listSimulations } from "../../store/simulations.ts";
import { oneLine } from "../../text/printable.ts";
import { type Say, speaker } from "../../wording/wording.ts";
import { columns } from "../columns.ts";
import { confirmed } from "../confirm.ts";
import { type CommonFlags, printMessage, printResult } from "../output.ts";
import { chosenLanguage } from "./authoring.ts";

type EraseFlags = CommonFlags & Selection & { retention?: number };

const MIN_SUBJECT_LENGTH = 3;
/** Narrowest first. */
const SELECTORS = ["subject", "run", "simulation", "agent"] as const;

export async function erase(flags: EraseFlags): Promise<void> {
  const { retention } = flags;
  const language = chosenLanguage({});
  const say = speaker(language, "erasing");
  const cause: ErasureCause | undefined = retention ? "retention" : SELECTORS.find((name) => flags[name] !== undefined);
  if (!cause) return showKept(flags, say);
  const find = (): PlaceKept[] => (retention ? placesOlderThan(retention) : placesMatching(selectionOf(flags, say)));
  const found = find();
  if (found.length > 0) {
    printMessage(`${say("will")}\n${table(found, say)}`);
    const runs = new Set(found.map(({ id }) => id));
    const waiting = openItems().filter(({ run }) => runs.has(run));
    if (waiting.length > 0) printMessage(say("waiting", { items: waiting.map(({ id }) => id).join(", ") }));
    const answers = { no: say("no"), yes: say("yes") };
    if (!(await confirmed(flags, language, say("ask"), answers))) return printMessage(say("declined"));
  }
  if (retention) await changeSettings((settings) => ({ ...settings, retentionDays: retention }));
  // More may have come while the question was open.
  const places = flags.yes ? found : find();
  erasePlaces(places, cause);
  const done = say(places.length > 0 ? "done" : "nothing");
  const days = retentionDays();
  printResult(
    flags,
    { erased: byOwner(places), retentionDays: days },
    retention ? `${done} ${say("keptFor", { days })}` : done,
  );
  printMessage(`\n${say("done.next")}`);
}

function showKept(flags: CommonFlags, say: Say<"erasing">): void {
  const [places, days] = [placesMatching({}), retentionDays()];
  const text = `${table(places, say) || say("none")}\n\n${say("keptFor", { days })}`;
  printResult(flags, { kept: byOwner(places), retentionDays: days }, text);
  printMessage(`\n${say("declined")} ${say("kept.next")}`);
}

function selectionOf({ subject, simulation, run, agent }: Selection, say: Say<"erasing">): Selection {
  if (subject !== undefined && subject.trim().length < MIN_SUBJECT_LENGTH) {
    throw new Problem(say("tooShort"), say("tooShort.next"));
  }
  if (simulation !== undefined && !findSimulation(simulation)) {
    throw new Problem(say("noSimulation", { id: oneLine(simulation) }), say("noSimulation.next"));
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

function table(places: PlaceKept[], say: Say<"erasing">): string {
  return columns(
    byOwner(places).map(({ agent, kind, id, cases }) => [
      agent,
      say("kind", { kind }),
      id,
      kind === "run" ? "" : say("cases", { count: cases }),
    ]),
  );
}
