import stringify from "safe-stable-stringify";
import type { ResultRef } from "../spec/guard.ts";
import { mayHaveActed, type PastCall } from "./call.ts";
import { isAbout, type Scene, type Thing, thingsOf } from "./same.ts";
import { any, type Doubt, type Truth } from "./truth.ts";
import { valuesAt } from "./values.ts";

type Found = { values: unknown[] } | { doubts: Doubt[] };

/** Tries `test` on the looked-up values for each thing that the call is about. */
export function anyResult(scene: Scene, ref: ResultRef, test: (values: unknown[]) => Truth): Truth {
  const about = thingsOf(scene, ref.same);
  if ("doubts" in about) {
    const looked = scene.earlier.some((call) => succeededWith(call, ref.result));
    return looked ? about.doubts : [{ kind: "notLookedUp", tools: ref.result, same: [] }, ...about.doubts];
  }
  const found = about.things.map((thing) => (ref.same ? latestAbout(scene, ref, thing) : onlyResult(scene, ref)));
  // An approver must not be able to wave through one thing that was never looked up along with another that was.
  const doubts = any(found, (it) => "doubts" in it && it.doubts);
  return doubts || any(found, (it) => "values" in it && test(it.values));
}

export function succeededWith(call: PastCall, tools: string[]): boolean {
  return call.outcome === "succeeded" && tools.includes(call.tool);
}

function latestAbout({ gate, earlier }: Scene, ref: ResultRef, thing: Thing): Found {
  const needed = (kind: "notLookedUp" | "stale"): Found => ({
    doubts: [{ kind, tools: ref.result, same: thing.map(({ arg }) => arg) }],
  });
  const at = earlier.findLastIndex((call) => succeededWith(call, ref.result) && isAbout(gate, call, thing) === true);
  const lookup = earlier[at];
  if (!lookup) return needed("notLookedUp");
  const outdates = (call: PastCall, index: number): boolean =>
    // A write that is still on its way may land after the lookup, whenever it was sent.
    (index > at ? mayHaveActed(call) : call.outcome === "inFlight") &&
    gate.get(call.tool)?.tool.effect !== "read" &&
    isAbout(gate, call, thing) === true;
  return earlier.some(outdates) ? needed("stale") : fieldOf(lookup, ref);
}

function onlyResult({ earlier }: Scene, ref: ResultRef): Found {
  const lookups = earlier.filter((call) => succeededWith(call, ref.result));
  const found = lookups.map((call) => fieldOf(call, ref));
  const latest = found.find((it) => "doubts" in it) ?? found.at(-1);
  if (!latest) return { doubts: [{ kind: "notLookedUp", tools: ref.result, same: [] }] };
  // If the questions vary and the answers vary, then some two calls differ in both.
  const conflict = "values" in latest && varies(found) && varies(lookups.map(({ tool, args }) => [tool, args]));
  return conflict ? { doubts: [{ kind: "conflictingResults", tools: ref.result }] } : latest;
}

function varies(items: unknown[]): boolean {
  return items.length > 1 && new Set(items.map((item) => stringify(item))).size > 1;
}

function fieldOf({ result }: PastCall, ref: ResultRef): Found {
  if (result === undefined) return { doubts: [{ kind: "unknownResult", tools: ref.result }] };
  const { field } = ref;
  // Splitting text is slow enough to be worth sparing a plain name.
  return { values: valuesAt(result, field === undefined ? [] : field.includes(".") ? field.split(".") : [field]) };
}
