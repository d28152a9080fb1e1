import { allRules } from "../../spec/elements.ts";
import type { Spec } from "../../spec/spec.ts";
import { fromMicros } from "../../spend/money.ts";
import { caseNumbers, readCase, readResult, type Simulation } from "../../store/simulations.ts";
import { shortDigest } from "../../text/digest.ts";
import { MICROS, type Money, moneyToText } from "../../text/money.ts";
import { speaker } from "../../wording/wording.ts";
import type { Case } from "../case.ts";
import { CASE_OUTCOMES, type CaseOutcome, outcomeOf, type Rehearsal } from "../rehearsal.ts";
import { type Chapter, storyOf, type Tone } from "../story.ts";
import { exercisedBy, type Unexercised, unexercised } from "./coverage.ts";
import { type Turn, turnsOf } from "./turns.ts";

/** Cases that went the same way. */
export interface Group {
  outcome: CaseOutcome;
  needsAttention: boolean;
  turns: Turn[];
  cases: number[];
}

/** Holds no case's text, so that it stays small however many there are: `toldCase` fetches one at a time. */
export interface Report {
  simulation: Simulation;
  spec: Spec;
  /** Those that need attention first. */
  groups: Group[];
  notRun: number;
  erased: number;
  cost?: Money;
  unexercised: Unexercised;
}

export interface ToldCase {
  case: Case;
  result: Rehearsal;
  story: Chapter[];
}

const WORRYING: (Tone | CaseOutcome)[] = ["blocked", "unsure", "trouble", "failed", "lacking", "idle"];

export function reportOf(simulation: Simulation, spec: Spec): Report {
  const groups = new Map<string, Group>();
  const exercised = new Set<string>();
  const unread = { absent: 0, erased: 0 };
  let micros = 0;
  let currency: string | undefined;
  for (const number of caseNumbers(simulation)) {
    const content = readResult(simulation, number);
    if (content.state !== "kept") {
      unread[content.state]++;
      continue;
    }
    const { events, cost } = content.value;
    const [outcome, turns] = [outcomeOf(content.value), turnsOf(spec, content.value)];
    const key = [outcome, ...turns.map(({ text }) => text).sort()].join("\n");
    const needsAttention = [outcome, ...turns.map(({ tone }) => tone)].some((it) => WORRYING.includes(it));
    if (!groups.get(key)?.cases.push(number)) groups.set(key, { outcome, needsAttention, turns, cases: [number] });
    for (const what of events.flatMap(exercisedBy)) exercised.add(what);
    micros += Math.round((cost?.amount ?? 0) * MICROS);
    currency ??= cost?.currency;
  }
  return {
    simulation,
    spec,
    groups: [...groups.values()].sort(byUrgency),
    notRun: unread.absent,
    erased: unread.erased,
    cost: currency === undefined ? undefined : fromMicros(micros, currency),
    unexercised: unexercised(spec, exercised),
  };
}

/** Undefined if it has been erased since the report was drawn up. */
export function toldCase({ simulation, spec }: Report, number: number): ToldCase | undefined {
  const [one, result] = [readCase(simulation, number), readResult(simulation, number)];
  if (one.state !== "kept" || result.state !== "kept") return undefined;
  return { case: one.value, result: result.value, story: storyOf(spec, result.value.events, result.value) };
}

function countOf(groups: Group[]): number {
  return groups.reduce((sum, { cases }) => sum + cases.length, 0);
}

/** The words that open a report, on a screen or a page. */
export function openingOf(report: Report): { title: string; about: string; summary: string[]; notes: string[] } {
  const { simulation, spec, groups, notRun, erased, cost } = report;
  const say = speaker(spec.language, "rehearsal");
  const { id, model, specDigest, cases } = simulation;
  const counted = CASE_OUTCOMES.map((outcome) => ({
    outcome,
    count: countOf(groups.filter((it) => it.outcome === outcome)),
  }));
  const attention = countOf(groups.filter((group) => group.needsAttention));
  const countsAcrossRuns = allRules(spec).some(
    ({ guard }) => !["case", "run"].includes(guard?.tally?.within ?? "case"),
  );
  return {
    title: say("report.title", { name: spec.name }),
    about: say("report.about", { id, model, version: shortDigest(specDigest) }),
    summary: [
      say("report.count", { count: cases, attention }),
      ...counted.filter(({ count }) => count > 0).map(({ outcome, count }) => groupTitle(spec, outcome, count)),
      ...(notRun > 0 ? [say("report.notRun", { count: notRun })] : []),
      ...(erased > 0 ? [say("report.erased", { count: erased })] : []),
    ],
    notes: [
      say("report.unreal"),
      ...(cost ? [costInWords(spec, cost)] : []),
      ...(countsAcrossRuns && cases > 1 ? [say("report.alone")] : []),
    ],
  };
}

export function groupTitle({ language }: Spec, outcome: CaseOutcome, count: number): string {
  const say = speaker(language, "rehearsal");
  return say("report.group", { count, outcome: say(`outcome.${outcome}`) });
}

export function costInWords({ language }: Spec, cost: Money): string {
  return speaker(language, "rehearsal")("report.cost", { amount: cost.amount, cost: moneyToText(cost, language) });
}

/** The lists of what no case exercised that have something in them, each under its heading. */
export function unseenLists({ spec, unexercised }: Report): { heading: string; items: string[] }[] {
  const say = speaker(spec.language, "rehearsal");
  const lists = Object.entries(unexercised) as [keyof Unexercised, string[]][];
  return lists.flatMap(([kind, items]) => (items.length > 0 ? { heading: say(`unseen.${kind}`), items } : []));
}

function byUrgency(a: Group, b: Group): number {
  return (
    Number(b.needsAttention) - Number(a.needsAttention) ||
    CASE_OUTCOMES.indexOf(a.outcome) - CASE_OUTCOMES.indexOf(b.outcome) ||
    Math.sign(b.turns.length) - Math.sign(a.turns.length) ||
    b.cases.length - a.cases.length
  );
}
