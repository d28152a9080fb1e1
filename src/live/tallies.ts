import Big from "big.js";
import { groupedBy } from "../data/lists.ts";
import { keyOf } from "../gate/same.ts";
import { NOTHING, plus, type Tallies, type TallyQuery, type Total, totalAmong } from "../gate/tallies.ts";
import { inCase, type MadeCall, madeCalls } from "../runner/cases.ts";
import type { Course } from "../runner/course.ts";
import { sameArgs } from "../spec/guard.ts";
import { transaction } from "../store/database.ts";
import { keyedHasher } from "../store/keyed-hash.ts";
import { readRun } from "../store/run-journal.ts";
import { type RunRow, runWith } from "../store/runs.ts";
import { keepShare, noteSent, type Share, sharesAbout, sharesSince, takeUnmeasured } from "../store/tallies.ts";
import { digest } from "../text/digest.ts";
import { windowStart } from "./calendar.ts";

/** What a tally counts on one tool, whatever its rule, limit or version. */
type Measure = Pick<TallyQuery, "where" | "sum" | "within"> & { tool: string; same: string[] };

/** Totals over all of an agent's runs. Ask only in the run's transaction. */
export function liveTallies(run: RunRow, course: Course): Tallies {
  return ({ tools, thing, ...counted }) => {
    const same = thing.map(({ arg }) => arg);
    const shares = [...new Set(tools)].flatMap((tool) => {
      // All or nothing by itself, since the gate turns a failure here into a block and the transition goes on.
      const { name, since } = transaction(() => bringUpToDate(run, course, { ...counted, tool, same }));
      return thing.length === 0 ? sharesSince(name, since).map(totalOf) : totalsAbout(thing, name, since);
    });
    return shares.reduce(plus, NOTHING);
  };
}

/** Counts a call that is about to be sent, in every tally that is to outlast its run's content. */
export function countCall(run: RunRow, course: Course, { call, tool }: { call: number; tool: string }): void {
  noteSent(run.agent, tool, { run: run.id, call });
  for (const { guard } of course.gate.get(tool)?.guards ?? []) {
    const { where, tally } = guard;
    if (!tally || tally.within === "case" || tally.within === "run") continue;
    bringUpToDate(run, course, { tool, where, sum: tally.sum, within: tally.within, same: sameArgs(tally.same) });
  }
}

/** Calls made under a version that did not count this are measured now, from their runs' content if it is still kept. */
function bringUpToDate(run: RunRow, course: Course, measure: Measure): { name: string; since: number } {
  const { tool, where = [], sum, same, within } = measure;
  const { timezone } = course.spec.trigger;
  const name = digest([run.agent, tool, where, sum, [...same].sort()]);
  const since = windowStart(within, timezone, Date.now());
  const unmeasured = takeUnmeasured(run.agent, tool, name, `${name} ${within} ${timezone}`, since);
  for (const group of groupedBy(unmeasured, (sent) => sent.run)) {
    const state = group[0].run === run.id ? course.state : readRun(runWith(group[0].run));
    const made = state ? madeCalls({ ...course, state }) : [];
    for (const sent of group) {
      const call = made.find(({ id }) => id === sent.call);
      const { certain, doubtful, negative } = call ? shareOf(course, measure, call, made) : erasedShare(measure);
      const share = { sent: sent.id, certain: `${certain}`, doubtful: `${doubtful}`, negative: `${negative}` };
      keepShare(name, share, subjectsOf(course, measure, name, call));
    }
  }
  return { name, since };
}

function shareOf({ gate }: Course, measure: Measure, call: MadeCall, made: MadeCall[]): Total {
  const isOurs = inCase(call.round);
  const lookups = made.filter((it) => it.at < call.at && it.tool !== call.tool && isOurs(it));
  return totalAmong(gate, [...lookups, call], { ...measure, tools: [call.tool], thing: [] });
}

/** All that is left is that the call was made. */
function erasedShare({ where, sum }: Measure): Total {
  if (sum !== undefined) return { ...NOTHING, doubtful: "unknown" };
  return { ...NOTHING, [where?.length ? "doubtful" : "certain"]: new Big(1) };
}

/** A null key stands for a value that is not known, and so may be any. */
function subjectsOf({ gate }: Course, { tool, same }: Measure, name: string, call: MadeCall | undefined): string[] {
  const hash = keyedHasher();
  return same.flatMap((arg) => {
    const values = call ? (gate.get(tool)?.arguments.subjects(call.args, arg) ?? []) : [undefined];
    const keys = values.map((value) => (value === undefined ? null : keyOf(value)));
    return keys.flatMap((key) => (key === undefined ? [] : hash(name, arg, key)));
  });
}

function totalsAbout(thing: TallyQuery["thing"], measure: string, since: number): Total[] {
  const hash = keyedHasher();
  const byArgument = thing.map(({ arg, key }) => {
    const found = (it: string | null): [number, { share: Share; isSure: boolean }][] =>
      sharesAbout(hash(measure, arg, it), measure, since).map((share) => [share.sent, { share, isSure: it !== null }]);
    return new Map([...found(null), ...found(key)]);
  });
  return [...(byArgument[0] ?? [])].flatMap(([sent, { share }]) => {
    if (!byArgument.every((matches) => matches.has(sent))) return [];
    const total = totalOf(share);
    if (byArgument.every((matches) => matches.get(sent)?.isSure)) return total;
    const doubtful = total.doubtful === "unknown" ? total.doubtful : total.certain.plus(total.doubtful);
    return { ...total, certain: NOTHING.certain, doubtful };
  });
}

function totalOf({ certain, doubtful, negative }: Share): Total {
  const amount = (text: string): Big => (text === "0" ? NOTHING.certain : new Big(text));
  const doubt = doubtful === "unknown" ? doubtful : amount(doubtful);
  return { certain: amount(certain), doubtful: doubt, negative: amount(negative) };
}
