import * as z from "zod";
import instructions from "../../prompts/correction.md?raw";
import { matchingTools } from "../form/rank.ts";
import type { Args } from "../gate/call.ts";
import { ModelFailure } from "../model/model.ts";
import { ruleSentence } from "../readback/rule.ts";
import { asData } from "../runner/data.ts";
import { allExceptions, stepsOf } from "../spec/elements.ts";
import { argumentsOf } from "../spec/fields.ts";
import { type Exception, OUTCOMES, type Spec } from "../spec/spec.ts";
import type { Tool } from "../spec/tool.ts";
import { fold } from "../text/fold.ts";
import { fullPhrase, oneOf, type Pass, phrase, sections, stepLine } from "../translate/pass.ts";
import { guardShape, type ToldGuard, toGuard } from "../translate/passes/guard-shape.ts";
import { toolSheet } from "../translate/tool-text.ts";
import type { Change, Proposal } from "./change.ts";
import type { Stated } from "./expectation.ts";

const MAX_TOKENS = 1200;
/** How many tools that the job does not use are offered, in case the words call for one. */
const OTHER_TOOLS = 6;

interface ToldCheck {
  kind: Stated["kind"];
  tool?: string;
  first?: string;
  args: { name: string; value: string }[];
}

interface Told {
  step: string;
  checks: ToldCheck[];
  exception?: Pick<Exception, "when" | "then" | "to" | "text"> & { tools: string[] };
  rule?: { kind: "approval" | "never"; text: string; approver?: string; guard?: ToldGuard };
  reworded?: { text: string; tools: string[] };
}

/** As in the interview, the model sees the job and the author's words, and never the case. */
export function correctionPass(spec: Spec, catalogue: Tool[], words: string, chosen?: string): Pass<Told, Proposal> {
  const others = matchingTools(catalogue, words).filter(({ name }) => !spec.tools.some((it) => it.name === name));
  const tools = [...spec.tools, ...others.slice(0, OTHER_TOOLS)];
  const steps = stepsOf(spec);
  const context = sections({
    Tools: tools.map(toolSheet),
    Steps: steps.flatMap((step) => [stepLine(step), ...(step.exceptions ?? []).map(exceptionLine)]),
    "Exceptions at any step": spec.exceptions.map(exceptionLine),
    Rules: (["approvals", "never"] as const).flatMap((kind) => spec[kind].map((it) => ruleSentence(spec, kind, it))),
    "The step that they chose": chosen ? [chosen] : [],
    "Their words": [asData(words)],
  });
  return {
    name: "correction",
    system: instructions,
    prompt: context.join("\n\n"),
    shape: shapeOf(chosen ? [chosen] : steps.map(({ id }) => id), tools),
    maxTokens: MAX_TOKENS,
    read(told) {
      const expectations = told.checks.flatMap((check) => toExpectation(check, told, tools) ?? []);
      const change = toChange(told, words, spec, tools);
      if (expectations.length === 0 && !change) throw new ModelFailure("invalid");
      return { step: told.step, expectations, words, change };
    },
  };
}

function exceptionLine({ when, then, to }: Exception): string {
  return `  if ${when}: ${then}${to ? ` (${to})` : ""}`;
}

/** With the guard's, it has 23 optional fields; Anthropic's limit is 24. */
function shapeOf(steps: string[], tools: Tool[]): z.ZodType<Told> {
  const tool = oneOf(tools.map(({ name }) => name));
  const args = z.array(z.object({ name: oneOf(tools.flatMap(argumentsOf).map(({ path }) => path)), value: phrase }));
  const kind = oneOf(["calls", "neverCalls", "asks", "blocked", "raises", "order"]);
  const then = oneOf(OUTCOMES.filter((outcome) => outcome !== "skip"));
  const some = phrase.optional();
  const guard = guardShape(tools, tools).optional();
  return z.object({
    step: oneOf(steps),
    checks: z.array(z.object({ kind, tool: tool.optional(), first: tool.optional(), args })),
    exception: z.object({ when: fullPhrase, then, to: some, text: some, tools: z.array(tool) }).optional(),
    rule: z.object({ kind: oneOf(["approval", "never"]), text: fullPhrase, approver: some, guard }).optional(),
    reworded: z.object({ text: fullPhrase, tools: z.array(tool) }).optional(),
  });
}

function toExpectation({ kind, tool, first, args }: ToldCheck, { exception }: Told, tools: Tool[]): Stated | undefined {
  if (kind === "raises") return exception && { kind, when: exception.when, then: exception.then };
  const used = tools.find(({ name }) => name === tool);
  if (!used) return kind === "asks" ? { kind } : undefined;
  if (kind === "order") return first ? { kind, first, tool: used.name } : undefined;
  const given: Args = {};
  for (const { name, value } of args) {
    const field = argumentsOf(used).find(({ path }) => path === name);
    // A ban on an argument that the tool lacks would hold for nothing.
    if (!field) throw new ModelFailure("invalid");
    setArgument(given, name, field.type === "number" && Number.isFinite(Number(value)) ? Number(value) : value);
  }
  return { kind, tool: used.name, args: given };
}

export function setArgument(args: Args, path: string, value: unknown): void {
  const [name = "", ...rest] = path.split(".");
  if (rest.length === 0) args[name] = value;
  else {
    args[name] = { ...(args[name] as Args) };
    setArgument(args[name] as Args, rest.join("."), value);
  }
}

function toChange({ exception, rule, reworded }: Told, words: string, spec: Spec, tools: Tool[]): Change | undefined {
  if (exception && !allExceptions(spec).some(({ when }) => fold(when) === fold(exception.when))) {
    const { when, then, to, text, tools: reaches } = exception;
    const who = ((then === "handover" || then === "ask") && to) || undefined;
    const made = { when, then, to: who, text: text || undefined, reaches: reaches.length > 0 ? reaches : undefined };
    return { part: "exceptions", words, exception: made };
  }
  if (rule) {
    const guard = rule.guard && toGuard(rule.guard, tools);
    if (rule.guard && !guard) throw new ModelFailure("invalid");
    if (rule.kind === "never") return { part: "never", words, rules: [{ text: rule.text, guard }] };
    return { part: "approvals", words, rules: [{ text: rule.text, approver: rule.approver || undefined, guard }] };
  }
  return reworded && { part: "steps", words, step: { text: reworded.text, reaches: [...new Set(reworded.tools)] } };
}
