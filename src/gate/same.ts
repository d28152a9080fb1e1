import { type Same, sameArgs } from "../spec/guard.ts";
import type { ToolArguments } from "./arguments.ts";
import type { Args, PastCall } from "./call.ts";
import type { Gate } from "./prepare.ts";
import { leniently } from "./text.ts";
import type { Doubt, Truth } from "./truth.ts";
import { isExact } from "./values.ts";

/** A call as a guard sees it, with the calls of its case that came before it. */
export interface Scene {
  gate: Gate;
  arguments: ToolArguments;
  args: Args;
  earlier: readonly PastCall[];
  /** Kept because most guards on a tool have the same `same`. */
  about?: Map<Same | undefined, About>;
}

/** What a call is about: each `same` argument with its value, spelt in one way. Empty for a part with no `same`. */
export type Thing = { arg: string; key: string }[];

type About = { things: Thing[] } | { doubts: Doubt[] };

const MAX_THINGS = 1000;

/** The things that a call is about: several when a `same` argument is a list. */
export function thingsOf(scene: Scene, same: Same | undefined): About {
  scene.about ??= new Map();
  const about = scene.about.get(same) ?? findThings(scene, same);
  scene.about.set(same, about);
  return about;
}

function findThings(scene: Scene, same: Same | undefined): About {
  let things: Thing[] = [[]];
  for (const arg of sameArgs(same)) {
    const values = scene.arguments.read(scene.args, arg);
    const keys = values.map(keyOf);
    const doubt = (kind: "absent" | "wrongType" | "tooMany"): About => ({
      doubts: [{ kind, source: { arg } }],
    });
    if (values.length === 0 || values.includes(undefined)) return doubt("absent");
    if (!keys.every((key) => key !== undefined)) return doubt("wrongType");
    if (things.length * keys.length > MAX_THINGS) return doubt("tooMany");
    const longer: Thing[] = [];
    for (const thing of things) for (const key of keys) longer.push([...thing, { arg, key }]);
    things = longer;
  }
  return { things };
}

/** In doubt when the earlier call left out the argument that would say. */
export function isAbout(gate: Gate, { tool, args }: PastCall, thing: Thing): Truth {
  if (!args) return true;
  let truth: Truth = true;
  for (const { arg, key } of thing) {
    const subjects = gate.get(tool)?.arguments.subjects(args, arg) ?? [];
    if (subjects.some((subject) => keyOf(subject) === key)) continue;
    if (!subjects.includes(undefined)) return false;
    truth = [{ kind: "absent", source: { arg } }];
  }
  return truth;
}

/** "A7" and " a7" are one order, as are 7 and "7". */
export function keyOf(value: unknown): string | undefined {
  if (typeof value === "string") return leniently(value);
  return isExact(value) ? String(value) : undefined;
}
