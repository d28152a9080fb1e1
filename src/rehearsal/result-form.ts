import { askText, type Dialog, pickMany } from "../dialog/dialog.ts";
import { readingsOf } from "../form/amount.ts";
import { choose } from "../form/asking.ts";
import type { Args } from "../gate/call.ts";
import { fieldInWords } from "../readback/tool-words.ts";
import { allRules } from "../spec/elements.ts";
import { resolve, typeOf } from "../spec/fields.ts";
import { isResultRef, NUMBER_OPS, subjectRef } from "../spec/guard.ts";
import type { Spec } from "../spec/spec.ts";
import type { JsonSchema, Tool } from "../spec/tool.ts";
import { capitalised } from "../text/letters.ts";
import { oneLine } from "../text/printable.ts";
import { type Say, speaker } from "../wording/wording.ts";
import type { Recorded } from "./case.ts";

/** With more fields than this, the author first picks the ones that matter. */
const FEW_FIELDS = 6;
const MAX_DEPTH = 5;

interface Form {
  say: Say<"rehearsal">;
  spec: Spec;
  root: JsonSchema;
  /** The fields that rules look at, by dotted path, with the type that each is compared as. */
  checked: Map<string, string>;
}

/** A tool's answer, a field at a time where its fields are known, and otherwise in plain words. */
export function* askResult(spec: Spec, tool: Tool, args: Args): Dialog<Pick<Recorded, "result" | "echoes">> {
  const say = speaker(spec.language, "rehearsal");
  const checked = checkedFields(spec, tool.name);
  const root = tool.outputSchema ?? schemaOf(checked, say("play.rest"));
  const properties = Object.entries(propertiesOf(resolve(root, root)));
  // What the call itself gave, such as the order's number, comes back unasked.
  const echoes = properties.map(([name]) => name).filter((name) => name in args && !checked.has(name));
  const own = properties.filter(([name]) => !echoes.includes(name));
  const asked = own.length > 0 ? { properties: Object.fromEntries(own) } : root;
  const result = yield* askValue({ say, spec, root, checked }, asked, []);
  return { result: result ?? "", ...(own.length > 0 && echoes.length > 0 && { echoes }) };
}

function* askValue(form: Form, node: unknown, path: string[]): Dialog<unknown> {
  const { say, spec } = form;
  const schema = resolve(node, form.root);
  const name = capitalised(fieldInWords(path.at(-1) ?? "")) || say("play.answer");
  const described = typeof schema.description === "string" ? oneLine(schema.description) : undefined;
  const asking = { title: name, help: described };
  const type = typeOf(schema);
  if (path.length < MAX_DEPTH && type === "array") return yield* askList(form, schema.items, path, name);
  if (path.length < MAX_DEPTH && Object.keys(propertiesOf(schema)).length > 0) {
    return yield* askFields(form, schema, path);
  }
  if (type === "boolean" || Array.isArray(schema.enum)) {
    const word = speaker(spec.language, "story");
    const values: unknown[] = Array.isArray(schema.enum) ? schema.enum.filter((it) => it !== null) : [true, false];
    const label = (value: unknown): string => (typeof value === "boolean" ? word(value ? "yes" : "no") : String(value));
    const choices = values.map((value) => ({ value, label: oneLine(label(value)) }));
    return yield* choose(asking, [...choices, { value: undefined, label: say("play.leaveOut") }]);
  }
  if (type !== "number" && type !== "integer") {
    const check = (text: string): string | undefined => (path.length || text.trim() ? undefined : say("play.empty"));
    return (yield* askText({ ...asking, lines: "prose", check })) || undefined;
  }
  const words = speaker(spec.language, "form");
  const check = (text: string): string | undefined =>
    !text.trim() || readingsOf(text).length > 0 ? undefined : words("number.unread");
  const typed = yield* askText({ ...asking, check });
  const readings = readingsOf(typed).map((value) => ({
    value,
    label: value.toLocaleString(spec.language, { useGrouping: false }),
  }));
  return typed ? yield* choose({ title: words("number.which", { typed }) }, readings) : undefined;
}

function* askFields(form: Form, schema: JsonSchema, path: string[]): Dialog<Args> {
  const properties = propertiesOf(schema);
  let names = Object.keys(properties);
  if (names.length > FEW_FIELDS) {
    const isChecked = (name: string): boolean =>
      [...form.checked.keys()].some((field) => `${field}.`.startsWith(`${[...path, name].join(".")}.`));
    const options = names.map((value) => ({ value, label: fieldInWords(value) }));
    names = yield* pickMany({ title: form.say("play.fields"), options, initial: names.filter(isChecked) });
  }
  const given: [string, unknown][] = [];
  for (const name of names) given.push([name, yield* askValue(form, properties[name], [...path, name])]);
  return Object.fromEntries(given.filter(([, value]) => value !== undefined));
}

function* askList(form: Form, items: unknown, path: string[], name: string): Dialog<unknown[]> {
  const { say } = form;
  const list: unknown[] = [];
  for (;;) {
    const count = list.length;
    const add = { value: true, label: say("play.add", { count }) };
    const end = { value: false, label: say("play.noMore", { count }) };
    if (!(yield* choose({ title: say("play.list", { name, count }) }, count > 0 ? [end, add] : [add, end])))
      return list;
    const item = yield* askValue(form, items, path);
    if (item !== undefined) list.push(item);
  }
}

function checkedFields(spec: Spec, tool: string): Map<string, string> {
  const conditions = allRules(spec).flatMap(({ guard }) => guard?.where ?? []);
  const fields = conditions.flatMap((condition) => {
    const { op, value } = condition;
    const compared = (NUMBER_OPS as readonly string[]).includes(op) ? "number" : typeof [value].flat()[0];
    const refs = [subjectRef(condition), isResultRef(value) ? value : undefined];
    return refs.flatMap((ref): [string, string][] => (ref?.result.includes(tool) ? [[ref.field ?? "", compared]] : []));
  });
  return new Map(fields);
}

/** For a tool that does not say what it answers: what the rules look at, and words for the rest. */
function schemaOf(checked: Map<string, string>, rest: string): JsonSchema {
  if (checked.size === 0 || checked.has("")) return { type: checked.get("") };
  const root: JsonSchema = {};
  const within = (parent: JsonSchema, name: string): JsonSchema => {
    const child = Object.hasOwn(propertiesOf(parent), name) ? propertiesOf(parent)[name] : {};
    parent.properties = { ...propertiesOf(parent), [name]: child };
    return child as JsonSchema;
  };
  for (const [path, type] of checked) path.split(".").reduce(within, root).type = type;
  within(root, rest);
  return root;
}

function propertiesOf({ properties }: JsonSchema): Args {
  return (properties ?? {}) as Args;
}
