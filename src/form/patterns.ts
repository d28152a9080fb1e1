import type { Dialog } from "../dialog/dialog.ts";
import { reachedTools } from "../spec/elements.ts";
import type { Field } from "../spec/fields.ts";
import { type Condition, type Guard, type ResultRef, WINDOWS, type Window } from "../spec/guard.ts";
import type { Tool } from "../spec/tool.ts";
import { askLimit } from "./amount.ts";
import { type Choice, choose, wording } from "./asking.ts";
import { askIfGiven, askTest, fieldChoice, fieldName } from "./condition.ts";
import type { FormContext } from "./context.ts";
import { commonArguments, identifying, isComparable, isRecord, readableFields, sharedArguments } from "./fields.ts";
import { rankTools } from "./rank.ts";
import { firstThose, pickTools, toolsNamed } from "./tools.ts";

export type PatternName = "amount" | "value" | "before" | "twice" | "only" | "record" | "more" | "differs" | "total";

/** A guard that is being filled in. */
interface Draft {
  guard: Guard;
  /** The arguments that all its tools have. */
  args: Field[];
  /** The author's line, and the same as a reminder under each question. */
  words: string;
  help: string;
  context: FormContext;
}

export interface Pattern {
  name: PatternName;
  /** Asks for the blanks, and gives the guard with this part added. */
  fill: () => Dialog<Guard>;
}

/** The patterns that could be added to a guard, given what its tools take and what the catalogue can look up. */
export function patternsFor(guard: Guard, words: string, help: string, context: FormContext): Pattern[] {
  const args = commonArguments(toolsNamed(guard.tools, context));
  const draft = { guard, args, words, help, context };
  const numbers = args.filter((arg) => arg.type === "number");
  const others = args.filter((arg) => arg.type !== "number");
  const onRecord = (arg: Field): boolean =>
    context.catalogue.some(isRecord(guard, (field) => isComparable(arg, field)));
  const measurable = numbers.filter(onRecord);
  const matchable = others.filter((arg) => arg.type === "text" && onRecord(arg));
  const hasRecords = context.catalogue.some(isRecord(guard, () => true));
  const patterns: [PatternName, boolean, () => Dialog<Guard>][] = [
    ["amount", numbers.length > 0, () => askArgument(numbers, draft)],
    ["value", others.length > 0, () => askArgument(others, draft)],
    ["before", !guard.before && context.catalogue.length > guard.tools.length, () => askBefore(draft)],
    ["twice", !guard.tally, () => askTwice(draft)],
    ["only", hasRecords, () => askRecord("unless", draft)],
    ["record", hasRecords, () => askRecord("when", draft)],
    ["more", measurable.length > 0, () => askAgainstRecord(measurable, ">", draft)],
    ["differs", matchable.length > 0, () => askAgainstRecord(matchable, "!=", draft)],
    ["total", !guard.tally, () => askTotal(numbers, draft)],
  ];
  return patterns.filter(([, possible]) => possible).map(([name, , fill]) => ({ name, fill }));
}

function* askArgument(fields: Field[], { guard, help, context }: Draft): Dialog<Guard> {
  const field = yield* askField(fields, help, context);
  const test = yield* askTest(field, "when", help, context);
  return withCondition(guard, { arg: field.path, ...test, ...(yield* askIfGiven(field, context)) });
}

function* askBefore(draft: Draft): Dialog<Guard> {
  const { guard, help, context } = draft;
  const say = wording(context);
  const tools = inJobFirst(draft).filter(({ name }) => !guard.tools.includes(name));
  const title = say("before.title");
  const any = yield* pickTools({ title, help, tools, several: say("before.several") }, context);
  const shared = sharedArguments(toolsNamed(any, context), draft.args);
  return { ...guard, before: { any, ...(yield* askSame("before.same", shared, draft)) } };
}

function* askTwice(draft: Draft): Dialog<Guard> {
  const same = yield* askSame("twice.same", identifying(draft.args), draft);
  const windows = same.same ? WINDOWS.toReversed() : WINDOWS;
  return { ...draft.guard, tally: { over: 1, ...same, within: yield* askWindow(windows, draft) } };
}

function* askTotal(numbers: Field[], draft: Draft): Dialog<Guard> {
  const { guard, help, context } = draft;
  const say = wording(context);
  const field = yield* choose<Field | undefined>({ title: say("total.what"), help }, [
    ...numbers.map((it) => fieldChoice(it, context)),
    { value: undefined, label: say("total.count") },
  ]);
  const { op, value, scale } = yield* askLimit({ title: say("total.limit"), help }, field, [">", ">="], context);
  const within = yield* askWindow(WINDOWS, draft);
  const same = yield* askSame("total.same", identifying(draft.args), draft);
  const limit = op === ">" ? { over: value } : { atLeast: value };
  return { ...guard, tally: { ...(field && { sum: field.path }), ...limit, ...(scale && { scale }), ...same, within } };
}

function* askRecord(sense: "when" | "unless", draft: Draft): Dialog<Guard> {
  const { ref, field } = yield* askResult(() => true, draft);
  return withCondition(draft.guard, { ...ref, ...(yield* askTest(field, sense, draft.help, draft.context)) });
}

function* askAgainstRecord(fields: Field[], op: ">" | "!=", draft: Draft): Dialog<Guard> {
  const arg = yield* askField(fields, draft.help, draft.context);
  const { ref } = yield* askResult((field) => isComparable(arg, field), draft);
  return withCondition(draft.guard, { arg: arg.path, op, value: ref, ...(yield* askIfGiven(arg, draft.context)) });
}

function* askResult(fits: (field: Field) => boolean, draft: Draft): Dialog<{ ref: ResultRef; field: Field }> {
  const { help, context } = draft;
  const say = wording(context);
  const tools = inJobFirst(draft).filter(isRecord(draft.guard, fits));
  const result = yield* pickTools({ title: say("record.which"), help, tools }, context);
  const lookups = toolsNamed(result, context);
  const choices = lookups.flatMap(readableFields).filter(fits);
  const field = yield* choose(
    { title: say("record.field"), help },
    choices.map((it) => fieldChoice(it, context)),
  );
  const shared = sharedArguments(lookups, draft.args);
  // A lookup may call the same thing by another name.
  const candidates = shared.length > 0 || commonArguments(lookups).length === 0 ? shared : identifying(draft.args);
  const same = yield* askSame("record.same", candidates, draft);
  return { ref: { result, ...same, ...(field.path && { field: field.path }) }, field };
}

function* askField(fields: Field[], help: string, context: FormContext): Dialog<Field> {
  const choices = fields.map((field) => fieldChoice(field, context));
  return yield* choose({ title: wording(context)("field.which"), help }, choices);
}

function* askSame(
  key: `${"before" | "twice" | "total" | "record"}.same`,
  fields: Field[],
  { help, context }: Draft,
): Dialog<{ same?: string }> {
  const say = wording(context);
  const choices: Choice<{ same?: string }>[] = fields.map((field) => ({
    ...fieldChoice(field, context),
    value: { same: field.path },
    label: say(`${key}.yes`, { field: fieldName(field, context) }),
  }));
  const regardless = { value: {}, label: say(`${key}.no`) };
  return yield* choose(
    { title: say(key), help },
    key === "total.same" ? [regardless, ...choices] : [...choices, regardless],
  );
}

function* askWindow(windows: readonly Window[], { help, context }: Draft): Dialog<Window> {
  const say = wording(context);
  const { repeat } = context.job;
  const item = { repeats: String(!!repeat), each: repeat?.each ?? "" };
  // Where nothing repeats, a run is one case.
  const distinct = windows.filter((value) => repeat || value !== "run");
  const choices = distinct.map((value) => ({ value, label: say(`window.${value}`, item) }));
  return yield* choose({ title: say("window.title"), help }, choices);
}

function withCondition(guard: Guard, condition: Condition): Guard {
  return { ...guard, where: [...(guard.where ?? []), condition] };
}

function inJobFirst({ words, context }: Draft): Tool[] {
  const reached = reachedTools(context.job);
  return firstThose(rankTools(context.catalogue, words), ({ name }) => reached.has(name));
}
