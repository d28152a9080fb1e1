import { runAsCase } from "../../live/as-case.ts";
import { keepRun } from "../../live/as-regression.ts";
import { loadRun } from "../../live/owned-run.ts";
import { abandonRun } from "../../live/unfinished.ts";
import { Problem } from "../../problem.ts";
import { hanging } from "../../readback/text.ts";
import { storyOf } from "../../rehearsal/story.ts";
import { storyToText } from "../../rehearsal/story-text.ts";
import { loadApprovedAgent } from "../../store/agents.ts";
import { isErased } from "../../store/run-journal.ts";
import { latestRuns, type RunRow, runWith } from "../../store/runs.ts";
import { excerpt } from "../../text/shorten.ts";
import type { Language } from "../../wording/languages.ts";
import { speaker } from "../../wording/wording.ts";
import { columns } from "../columns.ts";
import { type CommonFlags, printMessage, printResult } from "../output.ts";
import { readingWidth } from "../reading.ts";
import { chosenLanguage } from "./authoring.ts";
import { headOf, standingInWords, summaryOf } from "./run-report.ts";

const RUN_ID = /^[0-9a-f]{8}$/i;
const INPUT_LENGTH = 2000;

interface RunsFlags extends CommonFlags {
  last: number;
  case?: boolean;
  keep?: boolean;
  end?: boolean;
}

export function runs(reference: string | undefined, flags: RunsFlags): void {
  const row = reference !== undefined && RUN_ID.test(reference) ? runWith(reference) : undefined;
  const flag = (["case", "keep", "end"] as const).find((name) => flags[name]);
  if (flag && !row) throw new Problem(`--${flag} needs the id of a run.`, "Run `sayback runs` to see them.");
  if (!row) list(reference, flags);
  else if (flags.case) printCase(row);
  else if (flags.keep) printResult(flags, { run: row.id, kept: true }, keepRun(row.id));
  else {
    if (flags.end && !row.ending) abandonRun(row.id);
    tellRun(runWith(row.id), flags);
  }
}

export function momentInWords(at: string, language: Language): string {
  return new Date(at).toLocaleString(language, { dateStyle: "medium", timeStyle: "short", hourCycle: "h23" });
}

function list(reference: string | undefined, flags: RunsFlags): void {
  const agent = reference === undefined ? undefined : loadApprovedAgent(reference);
  const language = agent?.spec.language ?? chosenLanguage({});
  const say = speaker(language, "running");
  const found = latestRuns(agent?.id, flags.last).map(headOf);
  const rows = found.map((it) => [
    it.run,
    momentInWords(it.startedAt, language),
    ...(agent ? [] : [it.agent]),
    say(`status.${it.status}`),
  ]);
  printResult(flags, { runs: found }, columns(rows) || say("noRuns"));
  const [latest] = found;
  printMessage(`\n${latest ? say("next.story", { run: latest.run }) : say("next.agents")}`);
}

function tellRun(row: RunRow, flags: RunsFlags): void {
  if (isErased(row)) {
    printResult(flags, { ...headOf(row), erased: true }, speaker(chosenLanguage({}), "running")("erased"));
    printMessage(speaker(chosenLanguage({}), "running")("next.runs", { agent: row.agent }));
    return;
  }
  const course = loadRun(row);
  const { spec, state } = course;
  const [say, story, width] = [speaker(spec.language, "running"), storyOf(spec, state.events), readingWidth()];
  const opening = [
    say("story.opening", { name: spec.name, run: row.id, when: momentInWords(row.startedAt, spec.language) }),
    ...(state.input ? [say("item.input", { text: excerpt(state.input, INPUT_LENGTH) })] : []),
  ];
  const text = [...opening.map((line) => hanging(line, width)), "", storyToText(story, width)].join("\n");
  printResult(flags, { ...summaryOf(row, course), input: state.input, story, events: state.events }, text);
  printMessage(`\n${standingInWords(row, row.ending && row.ending !== "failed" ? "next.keep" : "next.runs")}`);
}

function printCase(row: RunRow): void {
  const { spec, state } = loadRun(row);
  process.stdout.write(`${JSON.stringify(runAsCase(row.id, state))}\n`);
  printMessage(speaker(spec.language, "running")("next.simulate", { agent: row.agent }));
}
