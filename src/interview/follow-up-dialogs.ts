import { unique } from "../data/lists.ts";
import { type Dialog, pick } from "../dialog/dialog.ts";
import { askPerson } from "../form/people.ts";
import { askTools } from "../form/tools.ts";
import { ruleSentence } from "../readback/rule.ts";
import type { Fact, FactCondition } from "../spec/spec.ts";
import { acceptAdded } from "./checklist.ts";
import { accept, addException, changeException, changeStep, kindOf, replaceRules } from "./decisions.ts";
import { choose, chosenStep, type Desk, deskOf, options, stepOptions, toolWords, wordsFor } from "./desk.ts";
import { specOf } from "./draft.ts";
import { type Findings, type FollowUp, followUps, twins } from "./follow-ups.ts";
import type { Draft } from "./interview.ts";
import { placeClauses, restateRule } from "./placing.ts";
import { quotesOf } from "./quotes.ts";
import type { Conclusion, Situation } from "./stage.ts";

type Kind = keyof Findings;
type Asked = Exclude<Kind, "unanswered" | "unplaced">;

const QUESTION: { [K in Kind]: (desk: Desk, finding: Findings[K]) => string } = {
  unanswered: ({ say }, question) => say("unanswered.title", { question: say(`${question}.title`) }),
  unplaced: ({ say }) => say("unplaced.title"),
  unanchored: ({ say }, exception) => say("unanchored.title", { words: wordsFor(exception) }),
  forbidden: (desk, { rule, tool, user }) =>
    desk.say("forbidden.title", { rule: wordsFor(rule), words: wordsFor(user), tool: toolWords(desk, [tool]) }),
  unmet: (desk, { rule, tools }) => desk.say("unmet.title", { rule: wordsFor(rule), tool: toolWords(desk, tools) }),
  limit: ({ say }, { rule, figure }) => say("limit.title", { rule: wordsFor(rule), figure }),
  unknownFact: ({ say }, { step, condition }) =>
    say("unknownFact.title", { words: wordsFor(step), fact: condition.fact.replace(/[_-]+/g, " ") }),
  nobody: ({ say }, element) =>
    say("then" in element ? "nobody.handover" : "nobody.approver", { words: wordsFor(element) }),
};

const QUOTES: { [K in Kind]: (finding: Findings[K]) => string[] } = {
  unanswered: () => [],
  unplaced: ({ quote }) => [quote],
  unanchored: (exception) => quotesOf([exception]),
  forbidden: ({ rule, user }) => quotesOf([rule, user]),
  unmet: ({ rule }) => quotesOf([rule]),
  limit: ({ rule }) => quotesOf([rule]),
  unknownFact: ({ step }) => quotesOf([step]),
  nobody: (element) => quotesOf([element]),
};

const SETTLE: { [K in Asked]: (desk: Desk, finding: Findings[K], title: string) => Dialog<Draft> } = {
  *unanchored(desk, exception, title) {
    const { job, say } = desk;
    const skips = exception.then === "skip";
    const places = [...stepOptions(job.steps), ...options(say, ["unanchored.anyStep"])];
    const step = chosenStep(job.steps, yield* pick({ title, options: places }));
    const draft = { ...desk.draft, unanchored: desk.draft.unanchored.filter((other) => other !== exception) };
    const later = job.steps.slice(step ? job.steps.indexOf(step) + 1 : 0);
    if (!skips || later.some(({ id }) => id === exception.to))
      return addException(draft, { ...exception, step: step?.id });
    const targets = [
      ...stepOptions(job.steps).slice(job.steps.length - later.length),
      ...options(say, ["unanchored.finish"]),
    ];
    const target = chosenStep(later, yield* pick({ title: say("unanchored.target"), options: targets }));
    return addException(draft, { ...exception, step: step?.id, then: target ? "skip" : "finish", to: target?.id });
  },

  *forbidden(desk, { rule, tool, user }, title) {
    const { draft, job, say } = desk;
    const choice = yield* choose(desk, { title }, ["forbidden.keep", "forbidden.approval", "rule.restate"]);
    if (choice === "rule.restate") return yield* restateRule(desk, rule);
    if (choice === "forbidden.keep") {
      const reaches = user.reaches?.filter((other) => other !== tool);
      return "id" in user ? changeStep(draft, user, { reaches }) : changeException(draft, user, { reaches });
    }
    const approver = yield* askPerson({ title: say("nobody.approver", { words: wordsFor(rule) }) }, desk, true);
    // The rule's other tools stay forbidden.
    const others = rule.guard?.tools.filter((other) => other !== tool) ?? [];
    const never = job.never.flatMap((it) =>
      it !== rule ? [it] : others.length ? [{ ...it, guard: { tools: others } }] : [],
    );
    return replaceRules({ ...draft, job: { ...job, never } }, [], "approvals", [
      { ...rule, approver, guard: { tools: [tool] } },
    ]);
  },

  *unmet(desk, { rule, tools, own }, title) {
    const { draft, job, say } = desk;
    const choice = yield* choose(desk, { title }, [
      "unmet.addTool",
      "rule.restate",
      own ? "unmet.idle" : "unmet.instruction",
    ]);
    if (choice === "rule.restate") return yield* restateRule(desk, rule);
    if (choice !== "unmet.addTool") {
      const old = own ? twins(job, rule) : [rule];
      return acceptAdded(desk, replaceRules(draft, old, kindOf(job, rule), [{ ...rule, guard: undefined }]));
    }
    const picked = yield* pick({ title: say("unmet.whichStep"), options: stepOptions(job.steps) });
    const step = chosenStep(job.steps, picked);
    if (!step) return draft;
    const wanted = unique([...step.reaches, ...tools.slice(0, 1)]);
    const reaches = tools.length === 1 ? wanted : yield* askTools(step.text, desk, wanted);
    return changeStep(draft, step, { reaches });
  },

  *limit(desk, { rule, key }, title) {
    const help = ruleSentence(specOf(desk.situation), kindOf(desk.job, rule), rule);
    const choice = yield* choose(desk, { title, help }, ["limit.wrong", "limit.right"]);
    return choice === "limit.right" ? accept(desk.draft, [key]) : yield* restateRule(desk, rule);
  },

  *unknownFact({ draft, job, say }, { step, condition }, title) {
    const earlier = job.steps.slice(0, job.steps.indexOf(step));
    const places = [...stepOptions(earlier).reverse(), ...options(say, ["unknownFact.always"])];
    const finder = chosenStep(earlier, yield* pick({ title, options: places }));
    if (finder) return changeStep(draft, finder, { finds: [...(finder.finds ?? []), factFor(condition)] });
    const onlyIf = step.onlyIf?.filter((other) => other !== condition);
    return changeStep(draft, step, { onlyIf: onlyIf?.length ? onlyIf : undefined });
  },

  *nobody(desk, element, title) {
    const { draft, job } = desk;
    if ("then" in element) return changeException(draft, element, { to: yield* askPerson({ title }, desk) });
    const approver = yield* askPerson({ title }, desk, true);
    const old = twins(job, element);
    return replaceRules(
      draft,
      old,
      "approvals",
      old.map((rule) => ({ ...rule, approver: rule.approver ?? approver })),
    );
  },
};

function factFor({ fact, value }: FactCondition): Fact {
  const [sample] = [value].flat();
  return { key: fact, type: typeof sample === "number" ? "number" : typeof sample === "boolean" ? "boolean" : "text" };
}

/** Settles one finding of the first follow-up; the checks then run again, since one answer can settle others. */
export function* askFollowUp(situation: Situation): Dialog<Conclusion> {
  const desk = deskOf(situation);
  const followUp = followUps(situation)[0] as FollowUp;
  if (followUp.kind === "unplaced") return { type: "decided", draft: yield* placeClauses(desk, followUp.findings) };
  if (followUp.kind !== "unanswered") return { type: "decided", draft: yield* settleFirst(desk, followUp) };
  const title = QUESTION.unanswered(desk, followUp.findings[0] ?? "never");
  const choice = yield* choose(desk, { title }, ["unanswered.answer", "action.keep"]);
  return choice === "action.keep" ? { type: "keep" } : { type: "change", question: followUp.findings[0] };
}

function settleFirst<K extends Asked>(desk: Desk, { kind, findings }: FollowUp<K>): Dialog<Draft> {
  const finding = findings[0] as Findings[K];
  return SETTLE[kind](desk, finding, QUESTION[kind](desk, finding));
}

export interface OpenQuestion {
  question: string;
  said: string[];
}

export function describeFollowUp<K extends Kind>(desk: Desk, { kind, findings }: FollowUp<K>): OpenQuestion {
  const questions = unique(findings.map((finding) => QUESTION[kind](desk, finding)));
  return { question: questions.join(" "), said: unique(findings.flatMap((finding) => QUOTES[kind](finding))) };
}
