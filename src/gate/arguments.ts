import { type OutputUnit, Validator } from "@cfworker/json-schema";
import { isRecord } from "../data/json.ts";
import { argumentsOf } from "../spec/fields.ts";
import type { Tool } from "../spec/tool.ts";
import type { Args } from "./call.ts";
import { leniently } from "./text.ts";
import { leavesOf, valuesAt } from "./values.ts";

/** `detail` is for the model and the operator; an author is told only which argument, and what kind of fault. */
export interface ArgumentFault {
  kind: "missing" | "unexpected" | "invalid" | "brokenSchema";
  arg?: string;
  detail: string;
}

/** Reads and checks the arguments of calls to one tool. */
export class ToolArguments {
  private readonly defaults = new Map<string, unknown>();
  /** The top-level names, leniently spelt. */
  private readonly spellings = new Set<string>();
  /** Empty when the schema does not say what the arguments are. */
  private readonly declared = new Set<string>();
  private readonly paths = new Map<string, string[]>();
  private validator?: Validator;

  constructor(private readonly tool: Tool) {
    const { properties } = tool.inputSchema;
    for (const [name, schema] of Object.entries(isRecord(properties) ? properties : {})) {
      this.paths.set(name, [name]);
      if (isRecord(schema)) this.defaults.set(name, schema.default);
    }
    for (const field of argumentsOf(tool)) {
      const [name = ""] = this.pathOf(field.path);
      this.declared.add(field.path).add(name);
      this.spellings.add(leniently(name));
      this.defaults.set(field.path, field.default);
    }
  }

  /** The values of an argument, with defaults filled in. `undefined` stands for one that is absent. */
  read(args: Args, name: string): unknown[] {
    const path = this.pathOf(name);
    const top = path[0] as string;
    const given = Object.hasOwn(args, top) ? args[top] : this.defaults.get(top);
    const fallback = this.defaults.get(name) ?? undefined;
    const values = valuesAt(given, path, 1);
    if (!values.includes(undefined) && !values.includes(null)) return values;
    // Null means "not given", except that a tool may or may not put its default in the place of one.
    return values.flatMap((value) => {
      if (value === undefined) return valuesAt(fallback, []);
      return [value === null && fallback === undefined ? undefined : value];
    });
  }

  /** What a call is about: the argument of that name or, if the tool has none, all of them. */
  subjects(args: Args, name: string): unknown[] {
    const undescribed = this.declared.size === 0;
    if (this.declared.has(name) || (undescribed && Object.hasOwn(args, this.pathOf(name)[0] as string))) {
      return this.read(args, name);
    }
    // An argument that the tool ignores must not make a lookup of one thing pass for a lookup of another.
    const heeded = Object.keys(args).filter((key) => undescribed || this.declared.has(key));
    return heeded.flatMap((key) => leavesOf(args[key]));
  }

  check(args: unknown): ArgumentFault | undefined {
    if (!isRecord(args)) return { kind: "invalid", detail: "The arguments must be an object." };
    const disguised = Object.keys(args).find((key) => this.isDisguised(key));
    if (disguised) return { kind: "unexpected", arg: disguised, detail: `There is no argument "${disguised}".` };
    try {
      // The validator writes notes on the schema that it is given.
      this.validator ??= new Validator(structuredClone(this.tool.inputSchema));
      const { valid, errors } = this.validator.validate(args);
      return valid ? undefined : faultFrom(errors);
    } catch (error) {
      return { kind: "brokenSchema", detail: String(error) };
    }
  }

  /** Some servers would take `Amount`, or what is under `__proto__`, for the `amount` that guards look at. */
  private isDisguised(key: string): boolean {
    return !this.declared.has(key) && (key === "__proto__" || this.spellings.has(leniently(key)));
  }

  private pathOf(name: string): string[] {
    const path = this.paths.get(name) ?? name.split(".");
    this.paths.set(name, path);
    return path;
  }
}

function faultFrom(errors: OutputUnit[]): ArgumentFault {
  const detail = errors.map(({ error }) => error).join(" ");
  const missing = errors.find(({ keyword }) => keyword === "required");
  if (missing) return { kind: "missing", arg: /"(.*)"/.exec(missing.error)?.[1], detail };
  const { instanceLocation = "#", keyword } = errors.at(-1) ?? {};
  const keys = decodeURI(instanceLocation).split("/").slice(1);
  const arg = keys.filter((key) => !/^\d+$/.test(key)).join(".") || undefined;
  return { kind: keyword === "false" ? "unexpected" : "invalid", arg, detail };
}
