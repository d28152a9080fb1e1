import type { Question } from "../spec/answers.ts";
import { type Clause, unplacedClauses } from "../spec/coverage.ts";
import { allExceptions, allRules, reachedTools } from "../spec/elements.ts";
import { limitDoubts } from "../spec/figures.ts";
import { isOutright, resultRefs } from "../spec/guard.ts";
import type { Exception, FactCondition, Job, Rule, Step } from "../spec/spec.ts";
import type { Tool } from "../spec/tool.ts";
import { digest } from "../text/digest.ts";
import { type Interview, unreadParts } from "./interview.ts";
import { quotesOf } from "./quotes.ts";
import { ruleDigest } from "./settle.ts";
import type { Situation } from "./stage.ts";

/** What each check finds. One follow-up asks about all the findings of one kind. */
export interface Findings {
  unanswered: Question;
  unplaced: Clause;
  unanchored: Exception;
  forbidden: { rule: Rule; tool: string; user: Step | Exception };
  /** `own` is for an approval whose own tools nothing uses. */
  unmet: { rule: Rule; tools: string[]; own: boolean };
  limit: { rule: Rule; figure: number; key: string };
  unknownFact: { step: Step; condition: FactCondition };
  nobody: Rule | Exception;
}

export type FollowUp<Kind extends keyof Findings = keyof Findings> = {
  [K in Kind]: { kind: K; findings: Findings[K][] };
}[Kind];

/** The questions that must be settled before approval, in the order in which they are asked. */
export function followUps({ interview, catalogue = [] }: Situation): FollowUp[] {
  const { job, unanchored } = interview.draft;
  const unread = unreadParts(interview.draft);
  const loose = looseClauses(interview);
  const all: FollowUp[] = [
    { kind: "unanswered", findings: unanswered(interview, loose) },
    { kind: "unplaced", findings: loose.filter(({ question }) => !unread.includes(question)) },
    { kind: "unanchored", findings: unanchored },
    { kind: "forbidden", findings: forbidden(job) },
    { kind: "unmet", findings: unmet(job, catalogue) },
    { kind: "limit", findings: doubtedLimits(interview, "differs") },
    { kind: "unknownFact", findings: unknownFacts(job) },
    { kind: "nobody", findings: nobody(job) },
  ];
  return all.filter(({ findings }) => findings.length > 0);
}

/** Clauses that are in no element, not set aside, and not part of another follow-up. */
export function looseClauses({ answers, draft }: Interview): Clause[] {
  const clauses = unplacedClauses(draft.job, answers, [...draft.setAside, ...quotesOf(draft.unanchored)]);
  return clauses.filter(({ question }) => !draft.byForm.includes(question));
}

export function doubtedLimits({ draft, language }: Interview, kind: "differs" | "unchecked"): Findings["limit"][] {
  return limitDoubts(draft.job, language)
    .filter((doubt) => doubt.kind === kind && draft.modelRules.includes(ruleDigest(doubt.rule)))
    .map(({ rule, figure }) => ({ rule, figure, key: digest({ limit: figure, said: rule.said }) }))
    .filter(({ key }, index, all) => !draft.accepted.includes(key) && all.findIndex((it) => it.key === key) === index);
}

/** With no steps an agent may use all its tools freely, which only someone who writes the file can mean. */
function unanswered({ answers, draft }: Interview, loose: Clause[]): Question[] {
  const { steps, never } = draft.job;
  const stillToPlace = [...unreadParts(draft), ...loose.map(({ question }) => question)];
  const noSteps = steps.length === 0 && answers.steps !== undefined && !stillToPlace.includes("steps");
  const noNever = !answers.never?.trim() && (answers.never !== undefined || never.length === 0);
  return [...(noSteps ? ["steps" as const] : []), ...(noNever ? ["never" as const] : [])];
}

function forbidden(job: Job): Findings["forbidden"][] {
  const users = [...job.steps, ...allExceptions(job)];
  return job.never.flatMap((rule) =>
    (rule.guard && isOutright(rule.guard) ? rule.guard.tools : []).flatMap((tool) =>
      users.filter((user) => user.reaches?.includes(tool)).map((user) => ({ rule, tool, user })),
    ),
  );
}

function unmet(job: Job, catalogue: Tool[]): Findings["unmet"][] {
  // With no steps written, the one step that there is reaches every tool.
  if (job.steps.length === 0) return [];
  const reached = reachedTools(job);
  const anyReached = (tools: string[] = []): boolean => tools.some((tool) => reached.has(tool));
  const isRead = (name: string): boolean => catalogue.some((tool) => tool.name === name && tool.effect === "read");
  return allRules(job).flatMap((rule): Findings["unmet"][] => {
    const { guard } = rule;
    if (!guard) return [];
    if (!anyReached(guard.tools)) {
      const idle = job.approvals.includes(rule) && !twins(job, rule).some((twin) => anyReached(twin.guard?.tools));
      return idle && twins(job, rule)[0] === rule ? [{ rule, tools: guard.tools, own: true }] : [];
    }
    const results = resultRefs(guard).map((ref) => ref.result);
    const needs = [...(guard.before ? [guard.before.any] : []), ...results.filter((tools) => !tools.some(isRead))];
    return needs.filter((tools) => !anyReached(tools)).map((tools) => ({ rule, tools, own: false }));
  });
}

/** The rules that are one rule to the author: the same words, with a guard each. */
export function twins(job: Job, rule: Rule): Rule[] {
  const list = job.approvals.includes(rule) ? job.approvals : job.never;
  return list.filter((other) => other.text === rule.text && other.said?.join() === rule.said?.join());
}

function unknownFacts({ steps }: Job): Findings["unknownFact"][] {
  return steps.flatMap((step, index) => {
    const found = steps.slice(0, index).flatMap((earlier) => earlier.finds?.map((fact) => fact.key) ?? []);
    return (step.onlyIf ?? []).filter(({ fact }) => !found.includes(fact)).map((condition) => ({ step, condition }));
  });
}

function nobody(job: Job): Findings["nobody"][] {
  return [
    ...allExceptions(job).filter(({ then, to }) => then === "handover" && !to),
    ...job.approvals.filter((rule) => !rule.approver && twins(job, rule).find((twin) => !twin.approver) === rule),
  ];
}
