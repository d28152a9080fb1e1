import type { Dialog } from "../dialog/dialog.ts";
import { ruleSentence } from "../readback/rule.ts";
import { assembleSpec } from "../spec/assemble.ts";
import { reachedTools } from "../spec/elements.ts";
import { type Guard, isOutright } from "../spec/guard.ts";
import { emptyJob, type Job, type Rule } from "../spec/spec.ts";
import type { Tool } from "../spec/tool.ts";
import { askPhrase, brief, type Choice, choose, wording } from "./asking.ts";
import type { FormContext, Part } from "./context.ts";
import { askList } from "./lines.ts";
import { type Pattern, patternsFor } from "./patterns.ts";
import { askPerson } from "./people.ts";
import { citesNoAnswer, finishPart, isFromThisAnswer, isInAnotherAnswer, type Sitting } from "./quotes.ts";
import { matchingTools, rankTools } from "./rank.ts";
import { asForbidden, asPhrase } from "./tidy.ts";
import { firstThose, pickTools, type ToolQuestion, toolLabels } from "./tools.ts";

const KINDS = ["approvals", "never"] as const;
/** A rule is often about a tool that no step uses, so the best matches come before the job's own tools. */
const BEST_MATCHES = 2;

type Kind = (typeof KINDS)[number];
type KindedRule = Rule & { kind: Kind };

/** One line of the author's. `mayBeChecked` lets a "never" turn out to mean "not without someone checking". */
interface RuleLine {
  kind: Kind;
  words: string;
  context: FormContext;
  mayBeChecked: boolean;
}

/** The rules of one kind that `words` state: mostly one. */
export function* askRule(kind: Kind, words: string, context: FormContext): Dialog<Rule[]> {
  return rulesOf(kind, yield* askLine({ kind, words, context, mayBeChecked: false }));
}

export function* askRules(sitting: Sitting & { question: Kind }): Dialog<Part> {
  const { question, context, earlier } = sitting;
  const all = KINDS.flatMap((kind) => context.job[kind].map((rule) => ({ ...rule, kind })));
  const isOnlyHere = (quote: string): boolean => earlier.includes(quote) && !isInAnotherAnswer(quote, sitting);
  const lostItsWords = (rule: KindedRule): boolean =>
    !!rule.said && !!context.answers[rule.kind] && citesNoAnswer(rule, sitting);
  const own = all.filter((rule) =>
    rule.kind === question ? isFromThisAnswer(rule, sitting) : rule.said?.some(isOnlyHere) || lostItsWords(rule),
  );
  const others = all.filter((rule) => !own.includes(rule));
  const list = yield* askList(sitting, own, (rule) => rule.text);
  const made: KindedRule[] = [];
  const job = (): Job => {
    const rules = [...others, ...made];
    return { ...context.job, approvals: rulesOf("approvals", rules), never: rulesOf("never", rules) };
  };
  for (const { words, earlier, settled } of list.lines) {
    const line = { kind: question, words, context: { ...context, job: job() }, mayBeChecked: question === "never" };
    made.push(...(settled ? earlier : yield* askLine(line)));
  }
  return finishPart(list.typed, job(), sitting);
}

function rulesOf(wanted: Kind, rules: KindedRule[]): Rule[] {
  return rules.flatMap(({ kind, ...rule }) => (kind === wanted ? rule : []));
}

function* askLine(line: RuleLine): Dialog<KindedRule[]> {
  const { words, context } = line;
  const say = wording(context);
  const rules: KindedRule[] = [];
  let rule = yield* askOne(line);
  // With no tools there was nothing to get wrong.
  if (context.catalogue.length === 0 && !line.mayBeChecked) return [rule];
  while (true) {
    const { guard, kind } = rule;
    const patterns = guard && !isOutright(guard) ? patternsFor(guard, words, reminder(line, guard), context) : [];
    const actions = [
      "keep" as const,
      ...(patterns.length > 0 ? ["also" as const] : []),
      ...(line.mayBeChecked && kind === "never" ? ["checked" as const] : []),
      ...(context.catalogue.length > 0 ? (["another", "again"] as const) : []),
    ];
    const action = yield* choose(
      { title: say(guard ? "rule.confirm" : "rule.confirm.instruction"), help: sentence(rule, context) },
      actions.map((value) => ({ value, label: say(`rule.${value}`) })),
    );
    if (action === "keep") return [...rules, rule];
    if (action === "another") rules.push(rule);
    if (action === "checked") rule = yield* asApproval(guard, line);
    else if (action === "also") {
      const pattern = yield* choose(
        { title: say("pattern.also"), help: reminder(line, guard) },
        patternChoices(patterns, kind, context),
      );
      rule = { ...rule, guard: yield* pattern.fill() };
    } else {
      const approvals = [...context.job.approvals, ...rulesOf("approvals", [rule])];
      rule = yield* askOne({ ...line, context: { ...context, job: { ...context.job, approvals } } });
    }
  }
}

function* askOne(line: RuleLine): Dialog<KindedRule> {
  const { words, context } = line;
  const say = wording(context);
  const title = say("rule.tool", { words: brief(words) });
  const question = { title, ...toolsFor(line), none: say("rule.tool.none"), several: say("tools.several") };
  const tools = yield* pickTools(question, context);
  const { kind, guard } = tools.length > 0 ? yield* askPattern({ tools }, line) : { kind: line.kind, guard: undefined };
  if (kind === "approvals") return yield* asApproval(guard, line);
  return { kind, text: asForbidden(words, context), ...(guard && { guard }), said: [words] };
}

function* askPattern(outright: Guard, line: RuleLine): Dialog<{ kind: Kind; guard?: Guard }> {
  const { kind, words, context } = line;
  const say = wording(context);
  const patterns = patternChoices(patternsFor(outright, words, reminder(line, outright), context), kind, context);
  // Enter alone must not turn a line that has a figure into a rule about every call.
  const initial = /\d/.test(asPhrase(words, context))
    ? patterns.find(({ value }) => value.name === "amount")?.value
    : undefined;
  const chosen = yield* choose<Pattern | "always" | "checked" | "none">(
    { title: say(`pattern.${kind}`), help: reminder(line, outright), initial },
    [
      { value: "always", label: say(`pattern.${kind}.always`) },
      ...(line.mayBeChecked ? [{ value: "checked" as const, label: say("pattern.checked") }] : []),
      ...patterns,
      { value: "none", label: say("pattern.none") },
    ],
  );
  if (chosen === "checked") return yield* askPattern(outright, { ...line, kind: "approvals", mayBeChecked: false });
  if (chosen === "none") return { kind };
  return { kind, guard: chosen === "always" ? outright : yield* chosen.fill() };
}

function* asApproval(guard: Guard | undefined, line: RuleLine): Dialog<KindedRule> {
  const { words, context } = line;
  const say = wording(context);
  const help = reminder(line);
  // A guard is read back from its parts. An instruction is read back as worded, and this one was worded as a "never".
  const reworded = line.kind === "never" && !guard;
  const what = reworded
    ? yield* askPhrase({ title: say("rule.what"), help, example: say("rule.what.example") }, context)
    : words;
  const isAttended = context.job.trigger?.kind === "conversation" || context.job.trigger?.kind === "manual";
  const approver = yield* askPerson({ title: say("rule.approver"), help }, context, isAttended);
  return { kind: "approvals", text: asPhrase(what, context), approver, ...(guard && { guard }), said: [words] };
}

function patternChoices(patterns: Pattern[], kind: Kind, context: FormContext): Choice<Pattern>[] {
  const say = wording(context);
  return patterns.map((value) => ({
    value,
    label: say(`pattern.${kind}.${value.name}`),
    detail: say(`pattern.example.${value.name}`),
  }));
}

/** Rules are mostly about changes, so lookups come last. */
function toolsFor({ words, context: { catalogue, job } }: RuleLine): Pick<ToolQuestion, "tools" | "likely"> {
  const reached = reachedTools(job);
  const isChange = (tool: Tool): boolean => tool.effect !== "read";
  const ranked = firstThose(rankTools(catalogue, words), isChange);
  const best = matchingTools(catalogue, words).filter(isChange).slice(0, BEST_MATCHES);
  const likely = new Set([...best, ...ranked.filter((tool) => isChange(tool) && reached.has(tool.name))]);
  return { tools: firstThose(ranked, (tool) => likely.has(tool)), likely: likely.size };
}

/** It names the action too, so that a slip in choosing that is seen at once. */
function reminder({ words, context }: RuleLine, guard?: Guard): string {
  const say = wording(context);
  const said = say("said", { words: brief(words) });
  return guard ? `${said} ${say("rule.action", { action: brief(toolLabels(guard.tools, context).join("; ")) })}` : said;
}

function sentence({ kind, ...rule }: KindedRule, { language, catalogue }: FormContext): string {
  return ruleSentence(assembleSpec({ name: kind, language }, { ...emptyJob(), [kind]: [rule] }, catalogue), kind, rule);
}
