import { type Dialog, pickMany } from "../dialog/dialog.ts";
import { askException } from "../form/exception.ts";
import { askRule } from "../form/rule.ts";
import { askStep } from "../form/step.ts";
import { askReadTool } from "../form/tools.ts";
import { askTrigger } from "../form/trigger.ts";
import type { Question } from "../spec/answers.ts";
import type { Clause } from "../spec/coverage.ts";
import type { Rule } from "../spec/spec.ts";
import { oneLine } from "../text/printable.ts";
import { acceptAdded } from "./checklist.ts";
import { addException, decide, dismiss, insertStep, kindOf, replaceRules } from "./decisions.ts";
import { choose, type Desk, deskOf, excerpt } from "./desk.ts";
import { twins } from "./follow-ups.ts";
import type { Draft } from "./interview.ts";
import { ruleDigest } from "./settle.ts";

const PLACES = ["steps", "exceptions", "approvals", "never", "reads", "trigger", "closing"] as const;

/** All the words that landed nowhere are one question. Those given as rules start out ticked. */
export function* placeClauses(desk: Desk, clauses: Clause[]): Dialog<Draft> {
  const [only] = clauses;
  if (only && clauses.length === 1) return yield* placeWords(desk, only.quote, only.question);
  const isRule = ({ question }: Clause): boolean => question === "approvals" || question === "never";
  const ticked = yield* pickMany({
    title: desk.say("unplaced.title"),
    help: desk.say("unplaced.help"),
    options: clauses.map(({ quote }, index) => ({ value: String(index), label: excerpt(quote) })),
    initial: clauses.flatMap((clause, index) => (isRule(clause) ? [String(index)] : [])),
  });
  let { draft } = desk;
  for (const [index, { quote, question }] of clauses.entries()) {
    const matters = ticked.includes(String(index));
    draft = matters ? yield* placeWords(deskOf(desk.situation, draft), quote, question) : dismiss(draft, [quote]);
  }
  return draft;
}

/** Asks what some of the author's words are, and has the form make that of them. */
export function* placeWords(desk: Desk, quote: string, likely?: Question): Dialog<Draft> {
  const { draft, job, say } = desk;
  const places = PLACES.toSorted((a, b) => Number(b === likely) - Number(a === likely));
  const place = yield* choose(desk, { title: say("place.title", { words: excerpt(quote) }) }, [
    ...places.map((each) => `place.${each}` as const),
    "place.aside",
  ]);
  const [text, said] = [oneLine(quote), [quote]];
  switch (place) {
    case "place.aside":
      return dismiss(draft, said);
    case "place.steps": {
      const { step, after } = yield* askStep(text, desk);
      return acceptAdded(desk, insertStep(draft, { ...step, said }, after));
    }
    case "place.exceptions": {
      const { exception, step } = yield* askException(text, desk);
      return addException(draft, { ...exception, step, said });
    }
    case "place.reads": {
      const read = { text, tool: yield* askReadTool(text, desk), said };
      return acceptAdded(desk, decide(draft, "reads", [read], { reads: [...job.reads, read] }));
    }
    case "place.trigger": {
      const trigger = { ...(yield* askTrigger(text, desk)), said: [...(job.trigger?.said ?? []), quote] };
      return decide(draft, "trigger", [trigger], { trigger });
    }
    case "place.closing": {
      const { closing: old } = job;
      const closing = { text: old ? `${old.text}; ${text}` : text, said: [...(old?.said ?? []), quote] };
      return decide(draft, "closing", [closing], { closing });
    }
    default: {
      const kind = place === "place.never" ? "never" : "approvals";
      const rules = (yield* askRule(kind, text, desk)).map((rule) => ({ ...rule, said }));
      return acceptAdded(desk, replaceRules(draft, [], kind, rules));
    }
  }
}

/** Has the author state a rule afresh, from the form's patterns. It keeps its quotes. */
export function* restateRule(desk: Desk, rule: Rule): Dialog<Draft> {
  const kind = kindOf(desk.job, rule);
  const rules = (yield* askRule(kind, rule.text, desk)).map((stated) => ({ ...stated, said: rule.said }));
  const draft = replaceRules(desk.draft, twins(desk.job, rule), kind, rules);
  const modelRules = draft.modelRules.filter((digest) => !rules.map(ruleDigest).includes(digest));
  return acceptAdded(desk, { ...draft, modelRules });
}
