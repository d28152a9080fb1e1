import { chooseTarget } from "../model/choose.ts";
import { Problem } from "../problem.ts";
import type { Costing } from "../readback/cost.ts";
import { readSettings } from "../store/settings.ts";
import { isFree, priceOf } from "./prices.ts";
import { measuredRuns } from "./report.ts";

/** The figures for an agent's read-back, on the agents' model. It needs no key, and contacts nothing. */
export async function costingFor(agent: string | undefined, volume?: number): Promise<Costing | undefined> {
  try {
    const settings = await readSettings();
    const target = chooseTarget("agents", settings);
    if (!target) return volume === undefined ? undefined : { kind: "noModel" };
    const price = await priceOf(target, settings);
    if (!price || isFree(price)) return { kind: price ? "free" : "unknown" };
    const [{ model }, { currency }] = [target, price];
    const measured = agent === undefined ? undefined : measuredRuns(agent, model, currency);
    return { kind: "priced", model, currency, rates: price.ratesFor(0), measured, volume };
  } catch (error) {
    // A fault in the set-up is for `doctor` to explain, and must not keep an author from their agent.
    if (error instanceof Problem) return { kind: "unknown" };
    throw error;
  }
}
