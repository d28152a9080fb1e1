import { Cron, CronPattern } from "croner";
import type { Passage } from "../dialog/prompt.ts";
import { stepIndex } from "../spec/elements.ts";
import type { Spec, Step } from "../spec/spec.ts";
import type { Rates } from "../text/money.ts";
import { MICROS, moneyToText } from "../text/money.ts";
import { speaker } from "../wording/wording.ts";
import { voiceOf } from "./voice.ts";

/** What is known of an agent's cost outside its specification. */
export type Costing =
  | { kind: "noModel" | "unknown" | "free" }
  | {
      kind: "priced";
      model: string;
      currency: string;
      rates: Rates;
      /** The mean of earlier runs. */
      measured?: { runs: number; mean: number };
      /** Runs a month, if someone has said. */
      volume?: number;
    };

// The estimate's assumptions, in tokens. docs/operators-guide.md states them.
const LETTERS_PER_TOKEN = 4;
const CASE_AND_STANDING_ORDERS = 1500;
const TOOL_RESULT = 400;
const REPLY = 250;
/** Schedules are counted over one fixed year, so that the same job always reads the same. */
const YEAR = { startAt: new Date("2026-12-31T23:00Z"), stopAt: new Date("2027-12-31T23:00Z"), utcOffset: 0 };

export function costPassages(spec: Spec, costing: Costing | undefined): Passage[] {
  if (!costing) return [];
  const say = speaker(spec.language, "cost");
  const texts = costing.kind === "priced" ? pricedSentences(spec, costing) : [say(costing.kind)];
  return [{ heading: say("heading"), sentences: texts.map((text) => ({ text })) }];
}

function pricedSentences(
  spec: Spec,
  { model, currency, rates, measured, volume }: Costing & { kind: "priced" },
): string[] {
  const say = speaker(spec.language, "cost");
  const money = (amount: number): string => moneyToText({ amount, currency }, spec.language);
  const estimate = (steps: Pick<Step, "reaches" | "by">[]): number => estimateOf(spec, steps, rates);
  const perRun =
    measured?.mean ?? estimate(spec.steps.length > 0 ? spec.steps : [{ reaches: spec.tools.map(({ name }) => name) }]);
  const repeat = measured ? undefined : spec.repeat;
  const at = (id: string): number => stepIndex(spec.steps, id);
  const round = repeat && spec.steps.slice(at(repeat.from), at(repeat.through) + 1);
  const { kind, cron } = spec.trigger;
  const runs = volume ?? (kind === "schedule" && cron ? runsPerMonth(cron) : 0);
  const monthly = { runs: runs < 10 ? Number(runs.toFixed(2)) : Math.round(runs), cost: money(runs * perRun) };
  return [
    measured
      ? say("measured", { cost: money(perRun), runs: measured.runs, model })
      : say("estimated", { cost: money(perRun), model }),
    ...(repeat && round
      ? [say("round", { each: voiceOf(spec).phrase(repeat.each), cost: money(estimate(round)) })]
      : []),
    ...(runs > 0 ? [say(volume ? "volume" : "schedule", { ...monthly, least: String(Boolean(repeat)) })] : []),
  ];
}

/** A call for each tool and one to end each step, each reading all that came before, with nothing cached. */
function estimateOf(spec: Spec, steps: Pick<Step, "reaches" | "by">[], rates: Rates): number {
  const tokensIn = (value: unknown): number =>
    JSON.stringify(value, (key, part) => (key === "said" ? undefined : part)).length / LETTERS_PER_TOKEN;
  const { answers: _, tools, ...job } = spec;
  const toolTokens = new Map(
    tools.map(({ name, description, inputSchema }) => [name, tokensIn([description, inputSchema])]),
  );
  let [read, micros] = [CASE_AND_STANDING_ORDERS + tokensIn(job), 0];
  for (const { reaches } of steps.filter((step) => !step.by)) {
    const offered = reaches.reduce((sum, name) => sum + (toolTokens.get(name) ?? 0), 0);
    for (let call = 0; call <= reaches.length; call++) {
      micros += (read + offered) * rates.input + REPLY * rates.output;
      read += REPLY + (call < reaches.length ? TOOL_RESULT : 0);
    }
  }
  return micros / MICROS;
}

function runsPerMonth(cron: string): number {
  const { minute, hour } = new CronPattern(cron);
  const perDay = minute.filter(Boolean).length * hour.filter(Boolean).length;
  const days = new Cron(["0 0", ...cron.split(" ").slice(2)].join(" "), YEAR).nextRuns(366, YEAR.startAt).length;
  return (perDay * days) / 12;
}
