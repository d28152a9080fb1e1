import { askText, type Dialog } from "../dialog/dialog.ts";
import { fieldInWords } from "../readback/tool-words.ts";
import type { Field } from "../spec/fields.ts";
import { type Condition, NUMBER_OPS, type Op, type Scalar } from "../spec/guard.ts";
import { capitalised } from "../text/letters.ts";
import { oneLine } from "../text/printable.ts";
import { askLimit } from "./amount.ts";
import { brief, type Choice, choose, pickSome, wording } from "./asking.ts";
import type { FormContext } from "./context.ts";

/** What a condition says of its subject. */
export type Test = Pick<Condition, "op" | "value" | "scale" | "not">;

const TEXT_OPS = ["in", "contains", "startsWith", "endsWith"] as const;
const OPPOSITES: Partial<Record<Op, Op>> = { "=": "!=", "!=": "=", ">": "<=", ">=": "<", "<": ">=", "<=": ">" };

export function fieldName(field: Field, context: FormContext): string {
  return field.path ? fieldInWords(field.path) : wording(context)("field.whole");
}

export function fieldChoice(field: Field, context: FormContext): Choice<Field> {
  const detail = field.description && brief(field.description);
  return { value: field, label: capitalised(fieldName(field, context)), detail };
}

/** Asks what the field must be. `sense` is whether that brings the rule into play, or is what lets the action go ahead. */
export function* askTest(field: Field, sense: "when" | "unless", help: string, context: FormContext): Dialog<Test> {
  const test = yield* askPlainTest(
    field,
    { title: wording(context)(`test.${sense}`, { field: fieldName(field, context) }), help },
    context,
  );
  return sense === "when" ? test : opposite(test);
}

/** A detail that may be left out needs the author's word on what happens then. */
export function* askIfGiven(field: Field, context: FormContext): Dialog<Pick<Condition, "ifGiven">> {
  if (field.required || field.default !== undefined) return {};
  const say = wording(context);
  return yield* choose({ title: say("test.absent", { field: fieldName(field, context) }) }, [
    { value: {}, label: say("test.absent.applies") },
    { value: { ifGiven: true }, label: say("test.absent.passes") },
  ]);
}

function* askPlainTest(field: Field, asking: { title: string; help: string }, context: FormContext): Dialog<Test> {
  const say = wording(context);
  if (field.type === "boolean") {
    const value = yield* choose(asking, [
      { value: true, label: say("test.yes") },
      { value: false, label: say("test.no") },
    ]);
    return { op: "=", value };
  }
  if (field.type === "number") return yield* askLimit(asking, field, NUMBER_OPS, context);
  if (field.values?.length) {
    const options = field.values.map((value, at) => ({ value: `${at}`, label: capitalised(fieldInWords(`${value}`)) }));
    const ticked = yield* pickSome({ ...asking, options }, context);
    return textTest(
      "in",
      field.values.filter((_, at) => ticked.includes(`${at}`)),
    );
  }
  const { op, negated } = yield* choose(
    asking,
    TEXT_OPS.flatMap((op) => [
      { value: { op, negated: false }, label: say(`test.${op}`) },
      { value: { op, negated: true }, label: say(`test.${op}.not`) },
    ]),
  );
  const valuesOf = (text: string): string[] => text.split("\n").map(oneLine).filter(Boolean);
  const typed = yield* askText({
    title: `${capitalised(fieldName(field, context))}: ${say(negated ? `test.${op}.not` : `test.${op}`).toLowerCase()}`,
    help: say("test.values"),
    lines: "list",
    check: (text) => (valuesOf(text).length ? undefined : say("text.empty")),
  });
  const test = textTest(op, valuesOf(typed));
  return negated ? opposite(test) : test;
}

function textTest(op: Op, values: Scalar[]): Test {
  const [only] = values;
  if (values.length > 1 || only === undefined) return { op, value: values };
  return { op: op === "in" ? "=" : op, value: only };
}

function opposite({ not, ...test }: Test): Test {
  if (not) return test;
  if (typeof test.value === "boolean") return { ...test, value: !test.value };
  const op = OPPOSITES[test.op];
  return op ? { ...test, op } : { ...test, not: true };
}
