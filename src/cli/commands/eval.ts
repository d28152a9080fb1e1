import { fileURLToPath } from "node:url";
import pLimit from "p-limit";
import { runHeadless } from "../../authoring/headless.ts";
import { type LabelledInterview, readLabelledInterviews } from "../../authoring/labelled-interviews.ts";
import { markInterview } from "../../evaluate/mark.ts";
import { missLines, summaryLines } from "../../evaluate/report.ts";
import { type Marked, summarise } from "../../evaluate/summary.ts";
import { answeredInterview } from "../../interview/interview.ts";
import { exitCodeFor, explainUnread, isUnavailable } from "../../interview/trouble.ts";
import { chooseConnection } from "../../model/choose.ts";
import type { Model } from "../../model/model.ts";
import { meteredModel } from "../../model/usage.ts";
import { EXIT, Problem } from "../../problem.ts";
import { fromMicros } from "../../spend/money.ts";
import { costOf, priceOf } from "../../spend/prices.ts";
import { readSettings } from "../../store/settings.ts";
import { moneyToText } from "../../text/money.ts";
import { printMessage, printResult } from "../output.ts";
import { showProgress } from "../progress.ts";
import { type AuthoringFlags, modelFor } from "./authoring.ts";

// This file is built into dist/chunks.
const SHIPPED = fileURLToPath(new URL("../../interviews", import.meta.url));
const AT_ONCE = 3;

export async function evaluate(folder: string | undefined, flags: AuthoringFlags): Promise<void> {
  const interviews = readLabelledInterviews(folder ?? SHIPPED);
  const [chosen, connection] = await Promise.all([modelFor(flags), chooseConnection("authoring", flags)]);
  if (!chosen || !connection) throw new Problem("There is no model to score.", "Run `sayback setup` to choose one.");
  printMessage(`Scoring ${chosen.name} at ${chosen.destination.host} on ${interviews.length} labelled interviews.`);

  // A model with no price is refused at its first call.
  const price = await priceOf(connection, await readSettings());
  let micros = 0;
  const { model, usage } = meteredModel(chosen, (used) => {
    micros += price ? costOf(price, used) : 0;
  });
  const marked = await markAll(interviews, model);
  const summary = summarise(marked);
  const { calls, inputTokens, outputTokens } = usage();
  const cost = price && fromMicros(micros, price.currency);
  const used = {
    tokens: `${inputTokens} in, ${outputTokens} out, in ${calls} calls`,
    cost: cost ? moneyToText(cost) : "unknown",
  };
  const misses = marked.flatMap(({ id, checks }) =>
    checks.flatMap((it) => (it.passed ? [] : { interview: id, ...it })),
  );
  printResult(
    flags,
    { model: model.name, ...summary, usage: usage(), cost, misses },
    [...marked.flatMap(missLines), ...summaryLines(summary, used), "", summary.verdict].join("\n"),
  );
  printMessage(summary.good ? "Next: sayback new" : "Next: choose another model with `sayback setup`.");
  if (!summary.good) process.exitCode = EXIT.checkFailed;
}

async function markAll(interviews: LabelledInterview[], model: Model): Promise<Marked[]> {
  const progress = showProgress("interviews", interviews.length);
  const limit = pLimit(AT_ONCE);
  try {
    return await Promise.all(
      interviews.map((labelled) => limit(() => mark(labelled, model).finally(progress.advance))),
    );
  } finally {
    limit.clearQueue();
    progress.end();
  }
}

async function mark(labelled: LabelledInterview, model: Model): Promise<Marked> {
  const interview = answeredInterview({ ...labelled, timezone: "UTC" });
  const { situation } = await runHeadless({ interview, catalogue: labelled.catalogue, model });
  // A server that is down says nothing about how well its model reads.
  const down = situation.interview.draft.unread.filter(isUnavailable);
  if (down.length > 0) throw new Problem(explainUnread(situation, down), "Nothing was scored.", exitCodeFor(down));
  return markInterview(situation, labelled);
}
