import { askText } from "../../dialog/dialog.ts";
import { checkTools } from "../../live/carry-on.ts";
import { dueTime } from "../../live/crontab.ts";
import { earlierRun, OwnedRun } from "../../live/owned-run.ts";
import { interruptedRuns, standingOf } from "../../live/unfinished.ts";
import { Problem } from "../../problem.ts";
import { loadApprovedAgent } from "../../store/agents.ts";
import { readText } from "../../store/files.ts";
import { type RunRow, runWith } from "../../store/runs.ts";
import { type Acting, actingVersion, type Pinned } from "../../store/stages.ts";
import { readStandardInput } from "../../store/standard-input.ts";
import { withPlainLineEnds } from "../../text/printable.ts";
import { speaker } from "../../wording/wording.ts";
import { canPrompt, printMessage, printResult } from "../output.ts";
import { unconnected } from "../unconnected.ts";
import { requesterAtTerminal, requesterSaying, tell } from "./requester.ts";
import { printCrontab, scheduleOf } from "./run-crontab.ts";
import { reportRun, summaryOf } from "./run-report.ts";
import { type WorkFlags, Workplace } from "./workplace.ts";

const MAX_INPUT_MEGABYTES = 1;

interface RunFlags extends WorkFlags {
  file?: string;
  id?: string;
  resume?: string | true;
  crontab?: boolean;
  ifDue?: boolean;
}

export async function run(reference: string, text: string | undefined, flags: RunFlags): Promise<void> {
  const agent = loadApprovedAgent(reference);
  if (text !== undefined && flags.file !== undefined) {
    throw new Problem("Both a text and --file were given.", "Give one of them.");
  }
  if (flags.resume === true && (text ?? flags.file) !== undefined) {
    throw new Problem("A message needs the run that it is for.", "Name it: --resume RUN.");
  }
  if (flags.id?.trim() === "") throw new Problem("--id is empty.", "Give the sender's id, or leave --id out.");
  const acting = actingVersion(agent);
  if (flags.crontab) return printCrontab(acting, flags);
  const occurrence = flags.ifDue ? dueTime(scheduleOf(acting), Date.now())?.toISOString() : flags.id?.trim();
  if (flags.ifDue && !occurrence) return nothingToDo(acting, "notDue", flags);
  if (acting.notice) printMessage(acting.notice);

  await Workplace.use(flags, async (place) => {
    if (flags.resume === true) return resumeAll(acting, place, flags);
    if (flags.resume) return resume(acting, runWith(flags.resume), await given(text, flags), place, flags);
    // Before a person types what came in, which would be lost.
    const cannotAct = canPrompt(flags) && unconnected(acting.spec);
    if (cannotAct) throw cannotAct;
    const input = await inputFor(acting, text, flags);
    const earlier = earlierRun(acting.agent, occurrence);
    // Whatever would stop the run is found before it begins, so that the sender can deliver it again.
    if (!earlier) await Promise.all([place.models(acting), checkTools(place.toolbox, acting)]);
    const begun = earlier ? { earlier } : OwnedRun.begin({ ...acting, driver: "model", input, occurrence });
    if (begun instanceof OwnedRun) return work(acting, begun, place, flags);

    const { id } = begun.earlier;
    if (!flags.quiet) printMessage(speaker(acting.spec.language, "running")("repeated", { run: id }));
    if (standingOf(begun.earlier) === "interrupted") await place.carryOn(OwnedRun.take(id));
    reportRun(id, flags, { repeated: true });
  });
}

async function work({ spec, stage }: Acting, owned: OwnedRun, place: Workplace, flags: RunFlags): Promise<void> {
  const say = speaker(spec.language, "running");
  if (!flags.quiet) printMessage(say("began", { name: spec.name, run: owned.row.id, stage }));
  await place.carryOn(owned, canPrompt(flags) ? requesterAtTerminal(owned, place.signal) : undefined);
  reportRun(owned.row.id, flags, { repeated: false });
  if (spec.trigger.cron && canPrompt(flags)) printMessage(say("next.crontab", { agent: owned.row.agent }));
}

async function resume(acting: Acting, row: RunRow, message: string, place: Workplace, flags: RunFlags): Promise<void> {
  const say = speaker(acting.spec.language, "running");
  const look = say("next.story", { run: row.id });
  if (row.agent !== acting.agent) throw new Problem(say("otherAgent", { run: row.id, agent: row.agent }), look);
  const owned = row.ending ? undefined : OwnedRun.take(row.id);
  if (message && !owned) throw new Problem(say("notListening", { run: row.id }), look);
  if (owned) {
    const atTerminal = canPrompt(flags) ? requesterAtTerminal(owned, place.signal) : undefined;
    const saying = message ? requesterSaying(message, atTerminal ?? (flags.json ? {} : { tell })) : undefined;
    await place.carryOn(owned, saying ?? atTerminal);
    if (saying?.isUnheard()) throw new Problem(say("notListening", { run: row.id }), look);
  }
  reportRun(row.id, flags);
}

async function resumeAll(acting: Acting, place: Workplace, flags: RunFlags): Promise<void> {
  const ids = interruptedRuns(acting.agent).map(({ id }) => id);
  if (ids.length === 0) return nothingToDo(acting, "noneInterrupted", flags);
  for (const id of ids) {
    await place.carryOn(OwnedRun.take(id));
    if (!flags.json) reportRun(id, flags);
  }
  if (flags.json) printResult(flags, { runs: ids.map((id) => summaryOf(runWith(id))) }, "");
}

function nothingToDo({ agent, spec }: Pinned, key: "notDue" | "noneInterrupted", flags: RunFlags): void {
  if (flags.quiet && !flags.json) return;
  const say = speaker(spec.language, "running");
  printResult(flags, { runs: [] }, say(key, { name: spec.name }));
  printMessage(say("next.runs", { agent }));
}

async function given(text: string | undefined, { file, ifDue }: RunFlags): Promise<string> {
  if (file !== undefined && file !== "-") return readText(file, MAX_INPUT_MEGABYTES);
  const isPiped = file === "-" || text === "-" || (text === undefined && !process.stdin.isTTY && !ifDue);
  return isPiped ? readStandardInput(MAX_INPUT_MEGABYTES) : (text ?? "");
}

async function inputFor({ agent, spec }: Pinned, text: string | undefined, flags: RunFlags): Promise<string> {
  const input = withPlainLineEnds(await given(text, flags)).trim();
  const { kind } = spec.trigger;
  if (input || kind === "schedule" || kind === "manual") return input;
  const say = speaker(spec.language, "running");
  if (!canPrompt(flags) || flags.file) throw new Problem(say("noInput"), say("noInput.next", { agent }));
  const { runDialog } = await import("../../ui/run-dialog.ts");
  const check = (typed: string): string | undefined => (typed.trim() ? undefined : say("ask.empty"));
  const title = say(`ask.${kind}`, { name: spec.name });
  return runDialog(() => askText({ title, lines: "prose", check }), spec.language);
}
