import { isRecord } from "../data/json.ts";
import type { Args, Call } from "../gate/call.ts";
import type { ToolOutcome } from "../runner/events.ts";
import { allRules } from "../spec/elements.ts";
import { argumentsOf, resultFieldsOf } from "../spec/fields.ts";
import { prerequisites } from "../spec/guard.ts";
import type { Spec } from "../spec/spec.ts";
import { digest } from "../text/digest.ts";
import type { Recorded } from "./case.ts";

export const ACCEPTED: ToolOutcome = { outcome: "succeeded", value: "Accepted." };

function fits({ tool, args = {} }: { tool?: string; args?: Args }, call: Call): boolean {
  const has = ([name, value]: [string, unknown]): boolean => spelling(call.args[name]) === spelling(value);
  return (tool === undefined || tool === call.tool) && Object.entries(args).every(has);
}

/** Of those that fit, the ones that name the most arguments. */
export function bestFits<T extends { tool?: string; args?: Args }>(all: T[], call: Call): T[] {
  const named = ({ args = {} }: T): number => Object.keys(args).length;
  const fitting = all.filter((it) => fits(it, call));
  const most = Math.max(...fitting.map(named));
  return fitting.filter((it) => named(it) === most);
}

export function recordedOutcome({ result, error, echoes = [] }: Recorded, { args }: Call): ToolOutcome {
  if (error !== undefined) return { outcome: "failed", detail: error };
  if (result === undefined) return ACCEPTED;
  const echoed = Object.fromEntries(echoes.flatMap((name) => (name in args ? [[name, args[name]]] : [])));
  return { outcome: "succeeded", value: isRecord(result) ? { ...echoed, ...result } : result };
}

/**
 * Whether a call with no recorded answer may be taken as accepted. Only a change may, and only if nothing is known to
 * hang on its answer. A tool that nobody classified counts as a change, so what the job reads is ruled out by name.
 */
export function mayBeAssumed(spec: Spec, name: string): boolean {
  const tool = spec.tools.find((it) => it.name === name);
  if (!tool || tool.effect === "read" || spec.reads.some((read) => read.tool === name)) return false;
  const needs = allRules(spec).flatMap(({ guard }) => (guard ? prerequisites({ ...guard, before: undefined }) : []));
  if (needs.flat().includes(name)) return false;
  if (spec.steps.some((step) => step.finds?.length && step.reaches.join() === name)) return false;
  const given = new Set(argumentsOf(tool).map(({ path }) => path));
  const wanted = new Set(spec.tools.flatMap(argumentsOf).flatMap(({ path, required }) => (required ? path : [])));
  return !resultFieldsOf(tool).some(({ path }) => wanted.has(path) && !given.has(path));
}

/** "A1" is "a1 ", and 7 is "7". */
function spelling(value: unknown): string {
  return typeof value === "object" ? digest(value) : String(value).trim().toLowerCase();
}
