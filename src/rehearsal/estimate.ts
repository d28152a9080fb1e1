import { courseOf } from "../runner/course.ts";
import { startRun } from "../runner/flow.ts";
import { nextRequest } from "../runner/sitting.ts";
import { stepsOf } from "../spec/elements.ts";
import type { Spec } from "../spec/spec.ts";
import { fromMicros } from "../spend/money.ts";
import { costOf, type Price } from "../spend/prices.ts";
import { measuredRuns } from "../spend/report.ts";
import type { Money } from "../text/money.ts";

const CHARACTERS_A_TOKEN = 3.5;
const REPLY_TOKENS = 200;
/** What a step's calls and results add to each later request. */
const STORY_TOKENS = 500;

export interface Estimate {
  cost: Money;
  /** How many of the agent's earlier runs it goes by. With none, it is a guess from the agent's size. */
  measured: number;
}

export function estimateCost(agent: string, spec: Spec, model: string, price: Price, inputLengths: number[]): Estimate {
  const { currency } = price;
  const past = measuredRuns(agent, model, currency);
  if (past) return { cost: { amount: past.mean * inputLengths.length, currency }, measured: past.runs };
  const { request } = nextRequest(courseOf(spec, startRun(spec, "")), { used: {}, silentTurns: 0, workedMs: 0 }, model);
  const length = JSON.stringify(request).length;
  const turns = stepsOf(spec).reduce((sum, step) => sum + 1 + step.reaches.length, spec.repeat ? 2 : 0);
  const micros = inputLengths.reduce((sum, own) => {
    const inputTokens = Math.ceil((length + own) / CHARACTERS_A_TOKEN) + STORY_TOKENS;
    return sum + turns * costOf(price, { inputTokens, outputTokens: REPLY_TOKENS });
  }, 0);
  return { cost: fromMicros(micros, currency), measured: 0 };
}
