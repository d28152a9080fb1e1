import Big from "big.js";
import { type Guard, isResultRef, type Tally } from "../spec/guard.ts";
import { mayHaveActed, type PastCall } from "./call.ts";
import { whereHolds } from "./conditions.ts";
import type { Gate } from "./prepare.ts";
import { isAbout, type Scene, type Thing, thingsOf } from "./same.ts";
import { all, any, type Truth } from "./truth.ts";
import { isNumber } from "./values.ts";

/** Names no rule, limit or version, so what was counted under one version still answers the next one's question. */
export interface TallyQuery extends Pick<Guard, "tools" | "where">, Pick<Tally, "sum" | "within"> {
  thing: Thing;
}

/** What some calls come to. Nothing lowers a total: a negative amount would make room that may not be there. */
export interface Total {
  certain: Big;
  /** What calls that may or may not belong would add; "unknown" when there is no telling how much. */
  doubtful: Big | "unknown";
  /** The size of the negative amounts, which to some tools are money going out. */
  negative: Big;
}

/** The total of all earlier calls in a window wider than the case, this case's included, or undefined if unknown. */
export type Tallies = (query: TallyQuery) => Total | undefined;

const ZERO = new Big(0);
export const NOTHING: Total = { certain: ZERO, doubtful: ZERO, negative: ZERO };
const ONE_CALL: Total = { ...NOTHING, certain: new Big(1) };
const UNKNOWN: Total = { ...NOTHING, doubtful: "unknown" };

export function tallyHolds(scene: Scene, { tools, where }: Guard, tally: Tally, tallies: Tallies): Truth {
  const { sum, within, over, atLeast } = tally;
  const about = thingsOf(scene, tally.same);
  if ("doubts" in about) return about.doubts;
  const own = amountOf(scene, sum);
  const reaches = (total: Big): boolean => (over === undefined ? total.gte(atLeast as number) : total.gt(over));

  return any(about.things, (thing): Truth => {
    const query = { tools, where, sum, within, thing };
    const earlier = within === "case" ? totalAmong(scene.gate, scene.earlier, query) : tallies(query);
    const { certain, doubtful, negative } = plus(own, earlier ?? UNKNOWN);
    if (reaches(certain)) return true;
    if (sum !== undefined && own.doubtful === "unknown") {
      const absent = scene.arguments.read(scene.args, sum).includes(undefined);
      return [{ kind: absent ? "absent" : "wrongType", source: { arg: sum } }];
    }
    if (doubtful === "unknown" || reaches(add(certain, doubtful))) return [{ kind: "unknownTally", within }];
    return negative !== ZERO && reaches(certain.plus(doubtful).plus(negative)) && [{ kind: "negativeAmounts", within }];
  });
}

/** Answers a query from the calls of one case, each judged by what had been looked up when it was made. */
export function totalAmong(gate: Gate, calls: readonly PastCall[], query: TallyQuery): Total {
  const readsResults = query.where?.some(({ result, value }) => result || isResultRef(value));
  const shareOf = (call: PastCall, index: number): Total => {
    const gated = gate.get(call.tool);
    if (!gated || !query.tools.includes(call.tool) || !mayHaveActed(call)) return NOTHING;
    if (!call.args) return query.sum === undefined ? ONE_CALL : UNKNOWN;
    const about = isAbout(gate, call, query.thing);
    if (about === false) return NOTHING;
    const earlier = readsResults ? calls.slice(0, index) : [];
    const scene = { gate, arguments: gated.arguments, args: call.args, earlier };
    const belongs = all([about, whereHolds(scene, query.where)], (truth) => truth);
    if (belongs === false) return NOTHING;
    const amount = amountOf(scene, query.sum);
    if (belongs === true) return amount;
    return { ...amount, certain: ZERO, doubtful: amount.doubtful === "unknown" ? "unknown" : amount.certain };
  };
  return calls.reduce((total, call, index) => plus(total, shareOf(call, index)), NOTHING);
}

function amountOf(scene: Scene, sum: string | undefined): Total {
  if (sum === undefined) return ONE_CALL;
  const totalOf = (value: unknown): Total => {
    if (!isNumber(value)) return UNKNOWN;
    return value < 0 ? { ...NOTHING, negative: new Big(-value) } : { ...NOTHING, certain: new Big(value) };
  };
  return scene.arguments.read(scene.args, sum).map(totalOf).reduce(plus, NOTHING);
}

export function plus(a: Total, b: Total): Total {
  if (a === NOTHING || b === NOTHING) return a === NOTHING ? b : a;
  return {
    certain: add(a.certain, b.certain),
    doubtful: a.doubtful === "unknown" || b.doubtful === "unknown" ? "unknown" : add(a.doubtful, b.doubtful),
    negative: add(a.negative, b.negative),
  };
}

function add(a: Big, b: Big): Big {
  return b === ZERO ? a : a.plus(b);
}
