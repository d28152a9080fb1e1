import type { Job, Rule } from "../spec/spec.ts";
import { digest } from "../text/digest.ts";
import type { FoundRule, FoundRules } from "./passes/rules.ts";
import type { Span } from "./transcript.ts";

/** Joins what several calls found. A corrected rule gives way and its words are set aside; one found twice is kept once. */
export function mergeRules(readings: FoundRules[]): Pick<Job, "approvals" | "never"> & { aside: string[] } {
  const found = readings.flatMap((reading) => reading.rules);
  const isReplaced = (old: FoundRule): boolean =>
    found.some((newer) => lastWord(newer) > lastWord(old) && overlaps(newer.replaces, old.at));
  const isShared = (item: FoundRule): boolean =>
    readings.some(
      ({ rules }) => !rules.includes(item) && rules.some((it) => !it.rule.guard && lastWord(it) === lastWord(item)),
    );
  const distinct = new Map<string, FoundRule>();
  for (const item of found.filter((it) => !isReplaced(it))) {
    const { guard, approver, text, said = [] } = item.rule;
    const check = guard && { ...guard, tools: guard.tools.toSorted(), where: guard.where?.map(digest).sort() };
    // Two requests may each word the same instruction their own way; their quotes end on the same word.
    const key = digest([item.kind, approver, check ?? (isShared(item) ? lastWord(item) : text)]);
    const twin = distinct.get(key) ?? item;
    distinct.set(key, { ...twin, rule: { ...twin.rule, said: [...new Set([...(twin.rule.said ?? []), ...said])] } });
  }
  const ofKind = (kind: FoundRule["kind"]): Rule[] =>
    [...distinct.values()].filter((item) => item.kind === kind).map((item) => item.rule);
  const replacedWords = found.filter(isReplaced).flatMap((item) => item.rule.said ?? []);
  return {
    approvals: ofKind("approvals"),
    never: ofKind("never"),
    aside: [...new Set(replacedWords), ...readings.flatMap((reading) => reading.aside)],
  };
}

function lastWord(rule: FoundRule): number {
  return Math.max(...rule.at.flat());
}

function overlaps(a: Span[], b: Span[]): boolean {
  return a.some(([first, last]) => b.some(([from, to]) => first <= to && from <= last));
}
