import { type Opened, openAgent } from "../../authoring/opening.ts";
import type { Proposal } from "../../correcting/change.ts";
import { hitchIn } from "../../correcting/check.ts";
import { statedSchema } from "../../correcting/expectation.ts";
import type { Seen } from "../../correcting/review.ts";
import { shownBack } from "../../correcting/showing.ts";
import { EXIT, Problem } from "../../problem.ts";
import { passagesToText } from "../../readback/text.ts";
import { parseShaped } from "../../spec/document.ts";
import { stepsOf } from "../../spec/elements.ts";
import { argumentsOf } from "../../spec/fields.ts";
import type { Spec } from "../../spec/spec.ts";
import { authoringModel } from "../../spend/paid-model.ts";
import { batteryEntries, dropRegression, labelOf } from "../../store/battery.ts";
import { transaction } from "../../store/database.ts";
import { forgetVerdicts } from "../../store/evidence.ts";
import { caseNumbers } from "../../store/simulations.ts";
import { oneLine } from "../../text/printable.ts";
import { type CommonFlags, printMessage, printResult } from "../output.ts";
import { readingWidth } from "../reading.ts";
import type { Reviewing } from "./reviewing.ts";

export interface ReviewFlags extends CommonFlags {
  simulation?: string;
  right?: string;
  case?: number;
  words?: string;
  expect?: string;
  step?: string;
  /** False after `--no-change`. */
  change?: boolean;
  forget?: string;
}

const MAX_WORDS_LENGTH = 2000;
const SEE_CASES = "Run `sayback review` on the agent with --json to see its cases.";

export function caseNumbered({ review }: Reviewing, number: number | string): Seen {
  const seen = /^\d+$/.test(String(number)) ? review.seen(Number(number)) : undefined;
  if (seen) return seen;
  throw new Problem(`${review.simulation.id} has no case "${number}" that was rehearsed and is still kept.`, SEE_CASES);
}

/** All of those named, or none. "all" means those with no verdict that can be right. */
export function markRight(sitting: Reviewing, list: string): void {
  const { review } = sitting;
  const objection = (seen: Seen): Problem | undefined => {
    const { number } = seen;
    if (hitchIn(seen.result)) {
      return new Problem(
        `Case ${number} broke down or lacked data, so it cannot be called right.`,
        "Simulate it again.",
      );
    }
    if (review.unheeded(seen).length === 0) return undefined;
    return new Problem(
      `Case ${number} does not do what you said it should.`,
      `To withdraw that, use --forget ${number}.`,
    );
  };
  const cases =
    list === "all"
      ? caseNumbers(review.simulation)
          .flatMap((number) => review.seen(number) ?? [])
          .filter((seen) => !review.verdictOn(seen) && !objection(seen))
      : list.split(",").map((number) => caseNumbered(sitting, number.trim()));
  const refusal = cases.map(objection).find(Boolean);
  if (refusal) throw refusal;
  transaction(() => {
    for (const seen of cases) review.markRight(seen);
  });
}

/** `reference` is a case's id in the battery, or its number in `simulation`. */
export function forget(agent: string, reference: string, simulation?: string): string {
  const id = /^\d+$/.test(reference) ? `${simulation}/${reference}` : reference;
  const { place } = batteryEntries(agent).find((entry) => labelOf(entry.place) === id) ?? {};
  if (!place)
    throw new Problem(`"${reference}" is not among the tests.`, "Run `sayback test` with --json to see their ids.");
  transaction(() => {
    dropRegression(place);
    forgetVerdicts(place.id, Number(place.part));
  });
  return id;
}

/** Shows a correction back, and keeps it only with --yes. True if it did. */
export async function correct(sitting: Reviewing, flags: ReviewFlags): Promise<boolean> {
  if (flags.case === undefined) throw new Problem("A correction is about one case.", "Name it with --case NUMBER.");
  const seen = caseNumbered(sitting, flags.case);
  const opened = await openAgent(sitting.agent.file);
  try {
    const shown = shownBack(seen, opened.situation, await proposalFrom(sitting, seen, opened, flags));
    const andChange = flags.change !== false && !!shown.changed;
    const amountsToSomething = andChange || !!shown.correction;
    const kept = amountsToSomething && !!flags.yes;
    if (kept) sitting.keep(seen, opened, shown, andChange);
    const changes = shown.changes.map(({ text }) => text);
    const data = { case: seen.number, correction: shown.correction, changes, kept, changed: kept && andChange };
    printResult(flags, data, passagesToText(shown.passages, readingWidth()));
    if (!amountsToSomething) throw new Problem(sitting.say("back.nothing"), sitting.say("back.nothing.next"));
    printMessage(`\n${sitting.say(kept ? "back.kept" : "back.unkept", { changed: String(andChange) })}`);
    return kept;
  } finally {
    opened.keeper.release();
  }
}

async function proposalFrom(sitting: Reviewing, seen: Seen, opened: Opened, flags: ReviewFlags): Promise<Proposal> {
  const step = flags.step === undefined ? undefined : stepNamed(opened.spec, flags.step);
  if (flags.expect !== undefined) {
    if (!step) throw new Problem("A correction is anchored to a step.", "Name it with --step, by number or id.");
    const text = flags.expect.trim();
    const expectations = parseShaped(
      text.startsWith("[") ? text : `[${text}]`,
      "--expect",
      statedSchema.array().min(1),
    );
    for (const it of expectations) {
      if (it.kind === "order") checkCall(opened, it.first);
      if ("tool" in it && it.tool) checkCall(opened, it.tool, "args" in it ? it.args : {});
    }
    return { step, expectations };
  }
  const words = oneLine(flags.words ?? "");
  if (!words || words.length > MAX_WORDS_LENGTH) {
    throw new Problem(`A correction has from 1 to ${MAX_WORDS_LENGTH} characters.`, "Say what should have happened.");
  }
  const model = await authoringModel({}, sitting.agent.id);
  if (model) return sitting.read(model, opened, seen, words, step);
  const next = "Use --expect, or the picker at a terminal, or connect one with `sayback setup`.";
  throw new Problem("There is no model to read your words.", next, EXIT.unavailable);
}

function stepNamed(spec: Spec, given: string): string {
  const ids = stepsOf(spec).map(({ id }) => id);
  const id = ids.includes(given) ? given : ids[Number(given) - 1];
  if (id) return id;
  throw new Problem(
    `The job has no step "${given}".`,
    `Give a number from 1 to ${ids.length}, or one of: ${ids.join(", ")}.`,
  );
}

/** A ban on a misspelt tool or argument would hold for nothing. */
function checkCall({ situation: { catalogue = [] } }: Opened, name: string, args: object = {}): void {
  const tool = catalogue.find((it) => it.name === name);
  if (!tool) throw new Problem(`--expect: there is no tool "${name}".`, "Run `sayback tools` to see their names.");
  const known = argumentsOf(tool).map(({ path }) => path.split(".")[0]);
  const unknown = Object.keys(args).find((arg) => !known.includes(arg));
  if (unknown)
    throw new Problem(`--expect: ${name} takes no "${unknown}".`, `It takes: ${known.join(", ") || "nothing"}.`);
}
