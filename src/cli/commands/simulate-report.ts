import { appendFileSync, closeSync, copyFileSync, mkdirSync, openSync } from "node:fs";
import { dirname } from "node:path";
import { setImmediate } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import type { BadRow } from "../../rehearsal/files/reading.ts";
import { reportToHtml } from "../../rehearsal/report/html.ts";
import { type Report, toldCase } from "../../rehearsal/report/report.ts";
import { reportToText } from "../../rehearsal/report/text.ts";
import { derivedPath } from "../../store/content-places.ts";
import { explained } from "../../store/files.ts";
import { casePlace } from "../../store/simulations.ts";
import { speaker } from "../../wording/wording.ts";
import { printMessage, printResult } from "../output.ts";
import { readingWidth } from "../reading.ts";
import type { SimulateFlags } from "./simulate-source.ts";

const MEND = "Check the folder and its permissions, then try again. The rehearsal is kept.";

export async function showReport(report: Report, badRows: BadRow[], flags: SimulateFlags): Promise<void> {
  const page = derivedPath(casePlace(report.simulation, 1), "report.html");
  const writing = <T>(work: () => T): T => explained(`Could not write ${page}`, MEND, work);
  writing(() => mkdirSync(dirname(page), { recursive: true }));
  const file = writing(() => openSync(page, "w", 0o600));
  for (const piece of reportToHtml(report)) {
    writing(() => appendFileSync(file, piece));
    // The database frees what a query used only between turns of the event loop.
    await setImmediate();
  }
  closeSync(file);
  const data = flags.json && { ...reportToData(report), badRows, page };
  printResult(flags, data, flags.json ? "" : reportToText(report, readingWidth(), flags.all));
  const { html } = flags;
  if (html !== undefined) explained(`Could not write ${html}`, MEND, () => copyFileSync(page, html));
  printMessage(`\n${speaker(report.spec.language, "rehearsal")("page")}\n${pathToFileURL(html ?? page)}`);
}

function reportToData(report: Report): object {
  const { simulation, groups, notRun, erased, cost, unexercised } = report;
  const cases = groups.flatMap(({ cases: numbers, outcome, needsAttention }) =>
    numbers.flatMap((number) => {
      const told = toldCase(report, number);
      if (!told) return [];
      const { name, input } = told.case;
      const story = told.story.map(({ lines, ...chapter }) => ({ ...chapter, lines: lines.map(({ text }) => text) }));
      return { number, name, input, outcome, needsAttention, gaps: told.result.gaps, cost: told.result.cost, story };
    }),
  );
  const { id, agent, specDigest, model } = simulation;
  cases.sort((a, b) => a.number - b.number);
  return { simulation: id, agent, digest: specDigest, model, cost, notRun, erased, groups, unexercised, cases };
}
