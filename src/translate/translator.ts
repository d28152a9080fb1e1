import type { Answers } from "../spec/answers.ts";
import { unplacedClauses } from "../spec/coverage.ts";
import type { Exception, Job, Step } from "../spec/spec.ts";
import { stableStepIds } from "../spec/step-ids.ts";
import { type Ask, Asker } from "./ask.ts";
import { leftoversPass, type Missed, type Sorted } from "./passes/leftovers.ts";
import { Reading } from "./reading.ts";
import { answersUpTo } from "./transcript.ts";
import type { Translation, TranslationInput, Translator, TranslatorOptions } from "./translation.ts";

export function createTranslator(options: TranslatorOptions): Translator {
  const asker = new Asker(options);
  return {
    translate: (input, onProgress) => translate(asker.round(), input, onProgress),
    known: () => ({ ...asker.known }),
  };
}

/**
 * Runs the passes, then has the words that nothing cites sorted: chat is set aside, and a pass that missed something
 * reads again, once. The first six answers are settled on their own, while the author is typing the seventh.
 */
async function translate(
  ask: Ask,
  input: TranslationInput,
  onProgress?: (partial: Translation) => void,
): Promise<Translation> {
  const missed: Missed[] = [];
  const aside: string[] = [];
  const readings: Reading[] = [];
  const finished = ({ result }: Reading): Translation =>
    withStableIds({ ...result, setAside: [...aside, ...result.setAside] }, input.earlierSteps ?? []);
  const read = (): Reading => {
    // A second reading starts from nothing, so showing its progress would take away what is on screen.
    const isFirst = readings.length === 0;
    const reading = new Reading(ask, input, [...missed], (changed) => isFirst && onProgress?.(finished(changed)));
    // Its error surfaces where it is awaited; until then it must not count as unhandled.
    reading.whole.catch(() => {});
    readings.push(reading);
    return reading;
  };

  const sortLeftovers = async (reading: Reading, stage: "earlier" | "whole"): Promise<Sorted | undefined> => {
    await reading[stage];
    const { failures, unanchored, job, setAside } = reading.result;
    const failed = failures.flatMap((failure) => failure.parts);
    if (failed.includes("approvals") || input.answers[stage === "whole" ? "never" : "closing"] === undefined) return;
    const answers: Answers = stage === "whole" ? input.answers : answersUpTo(input.answers, "closing");
    const placed = [...aside, ...unanchored.flatMap((exception) => exception.said ?? [])];
    const leftovers = (
      stage === "whole"
        ? unplacedClauses(job, answers, [...placed, ...setAside])
        : unplacedClauses(reading.withoutLastRules(), answers, placed)
    ).filter(({ question }) => !failed.includes(question) && (question === "never") === (stage === "whole"));
    if (leftovers.length === 0) return;
    return reading.attempt([], () => ask(leftoversPass(answers, leftovers)));
  };

  let reading = read();
  for (const stage of ["earlier", "whole"] as const) {
    let sorted = await sortLeftovers(reading, stage);
    if (sorted?.missed.length) {
      missed.push(...sorted.missed);
      reading = read();
      sorted = await sortLeftovers(reading, stage);
    }
    aside.push(...(sorted?.aside ?? []));
  }
  await Promise.all(readings.map((each) => each.whole));
  return finished(reading);
}

function withStableIds(translation: Translation, earlier: Step[]): Translation {
  const { job } = translation;
  const ids = stableStepIds(job.steps, earlier);
  const renamed = (id: string): string => ids[job.steps.findIndex((step) => step.id === id)] ?? id;
  const retargeted = (exception: Exception): Exception =>
    exception.then === "skip" && exception.to ? { ...exception, to: renamed(exception.to) } : exception;
  const stable: Job = {
    ...job,
    steps: job.steps.map((step) => ({ ...step, id: renamed(step.id), exceptions: step.exceptions?.map(retargeted) })),
    repeat: job.repeat && { ...job.repeat, from: renamed(job.repeat.from), through: renamed(job.repeat.through) },
    exceptions: job.exceptions.map(retargeted),
  };
  const failures = translation.failures.toSorted((a, b) => a.parts.join().localeCompare(b.parts.join()));
  // Through JSON, so that a part left out is absent, as it is in a file, and not undefined.
  const plain = JSON.parse(JSON.stringify({ job: stable, unanchored: translation.unanchored.map(retargeted) }));
  return { ...plain, setAside: translation.setAside, failures };
}
