import { isRepeated, repeatedRange } from "../../readback/steps.ts";
import type { Fact, Step } from "../../spec/spec.ts";
import type { Briefing } from "../briefing.ts";
import { factInWords } from "../contracts.ts";
import { branchesOf, choiceOf, factsOf, placeSkippedTo } from "../flow.ts";
import { namer } from "../names.ts";
import type { Condition, Field } from "./format.ts";
import type { Mode } from "./modes.ts";

/** The one field that says what has just happened. It has one value at a time, so only one status's rule holds. */
export const PROGRESS = "progress";
const CLOSING = "closing_met";
const OPPOSITES = { "=": "!=", "!=": "=", ">": "<=", ">=": "<", "<": ">=", "<=": ">" } as const;

export function opposite(condition: Condition): Condition {
  return { ...condition, operator: OPPOSITES[condition.operator] };
}

/** Adds a test. Once a field is known to be one thing, saying that it is not another adds nothing. */
export function narrowed(conditions: Condition[], test: Condition): Condition[] {
  const isImplied = ({ field, operator, value }: Condition): boolean =>
    test.operator === "=" && field === test.field && operator === "!=" && value !== test.value;
  return [...conditions.filter((condition) => !isImplied(condition)), test];
}

/** A mode's workflow fields. Each is declared as a gate comes to need it. */
export class Fields {
  private readonly declared = new Map<string, Field>();
  private readonly keyOf: (fact: string) => string;
  /** The steps that a run may pass over. */
  private readonly unsure = new Set<number>();

  constructor(
    private readonly briefing: Briefing,
    private readonly mode: Mode,
  ) {
    const { spec, steps } = briefing;
    const reserved = [PROGRESS, CLOSING, ...steps.map((_, index) => appliesKey(index))];
    this.keyOf = namer(
      factsOf(spec).map(({ key }) => key),
      "_",
      { reserved },
    );
    for (const [index, step] of steps.entries()) if (step.onlyIf?.length) this.unsure.add(index);
    for (const branch of branchesOf(spec).filter(({ exception }) => exception.then === "skip")) {
      const target = placeSkippedTo(spec, branch);
      const end = target === "round" ? repeatedRange(spec)[1] + 1 : target;
      for (let index = branch.from[0] ?? 0; index < end; index++) this.unsure.add(index);
    }
    for (const [index, step] of steps.slice(mode.start, mode.end).entries()) {
      for (const fact of step.finds ?? []) this.declare(fact, mode.start + index);
    }
  }

  all(): Field[] {
    return [...this.declared.values()];
  }

  /** What every run has recorded on reaching a step. Nexor does not check where a lead came from, so these add up. */
  requiredAt(index: number): string[] {
    const facts = this.sureBefore(index).filter(([at]) => at >= this.mode.start);
    return [...new Set([...facts.map(([, fact]) => this.keyOf(fact.key)), PROGRESS])];
  }

  /** One condition for whether a step applies, so that its opposite is one too. */
  testFor(step: Step, index: number): Condition | undefined {
    const [condition, ...others] = step.onlyIf ?? [];
    if (!condition) return undefined;
    // A missing value fails a condition and its opposite alike, which would strand the lead.
    const [at, fact] = this.sureBefore(index).find(([, { key }]) => key === condition.fact) ?? [];
    const test = fact && others.length === 0 ? directTest(this.briefing, step, fact) : undefined;
    if (fact && test) return { field: this.declare(fact, at ?? 0), ...test };
    const label = this.briefing.say("stage.check", { number: index + 1 });
    return this.flag(appliesKey(index), label, `${label} ${this.briefing.step(step)}`, false);
  }

  closingTest(): Condition {
    return this.flag(CLOSING, this.briefing.say("stage.closing"), this.briefing.closing(), true);
  }

  private flag(key: string, label: string, extraction_hints: string, required: boolean): Condition {
    this.declared.set(key, { key, label, type: "boolean", required, extraction_hints });
    return { field: key, operator: "=", value: true };
  }

  private declare(fact: Fact, index: number): string {
    const key = this.keyOf(fact.key);
    const options = fact.type === "enum" && fact.values?.length ? [...new Set(fact.values)] : undefined;
    const parts = { fact: factInWords(fact, true), number: index + 1 };
    this.declared.set(key, {
      key,
      label: factInWords(fact) || key,
      type: options ? "select" : fact.type === "enum" ? "text" : fact.type,
      required: !this.unsure.has(index),
      options,
      // A transfer shows the earlier mode's fields, but does not copy them.
      extraction_hints: this.briefing.say(index < this.mode.start ? "nexor.carried" : "nexor.found", parts),
    });
    return key;
  }

  private sureBefore(index: number): [number, Fact][] {
    const { spec, steps } = this.briefing;
    const isSure = (at: number): boolean => !this.unsure.has(at) && (!isRepeated(spec, at) || isRepeated(spec, index));
    return steps
      .slice(0, index)
      .flatMap(({ finds = [] }, at) => (isSure(at) ? finds.map((fact): [number, Fact] => [at, fact]) : []));
  }
}

function directTest({ spec }: Briefing, step: Step, fact: Fact): Omit<Condition, "field"> | undefined {
  const choice = choiceOf(spec, step);
  if (choice) {
    const rest = choice.values.filter((value) => !choice.chosen.includes(value));
    const [value] = choice.chosen.length === 1 ? choice.chosen : rest.length === 1 ? rest : [];
    return value === undefined ? undefined : { operator: choice.chosen.length === 1 ? "=" : "!=", value };
  }
  const { op, not, value } = step.onlyIf?.[0] ?? {};
  if (fact.type !== "number" || typeof value !== "number" || !op || !(op in OPPOSITES)) return undefined;
  const operator = op as Condition["operator"];
  return { operator: not ? OPPOSITES[operator] : operator, value };
}

function appliesKey(index: number): string {
  return `step_${index + 1}_applies`;
}
