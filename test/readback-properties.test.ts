import fc from "fast-check";
import { expect, test } from "vitest";
import { whatIf } from "../src/gate/whatif.ts";
import { diagramOf } from "../src/readback/diagram.ts";
import { describeChanges } from "../src/readback/diff.ts";
import { ruleSentence } from "../src/readback/rule.ts";
import { referenceFaults } from "../src/spec/faults.ts";
import { NUMBER_OPS, OPS, WINDOWS } from "../src/spec/guard.ts";
import { OUTCOMES, specSchema } from "../src/spec/spec.ts";
import { EFFECTS } from "../src/spec/tool.ts";
import { SEEDED, specArbitrary } from "./support/arbitraries.ts";
import { libraryJob, prose, waiving } from "./support/reading.ts";

const set = (object, key, values) =>
  values.filter((value) => JSON.stringify(value) !== JSON.stringify(object[key])).map((value) => [object, key, value]);
const without = (list, index) => list.toSpliced(index, 1);

/** Every single change to what is enforced, each as [object, key, new value]. */
function mutations(spec) {
  const tools = spec.tools.map((tool) => tool.name);
  const toolList = (object, key) => {
    const list = object[key] ?? [];
    const others = tools.filter((name) => !list.includes(name));
    const swaps = list.flatMap((_, index) => [without(list, index), ...others.map((name) => list.with(index, name))]);
    return set(object, key, [...swaps, ...others.map((name) => [...list, name])]);
  };
  const same = (object) => set(object, "same", [undefined, "booking_id", "guest", ["booking_id", "guest"]]);
  const result = (ref) => [
    ...toolList(ref, "result"),
    ...same(ref),
    ...set(ref, "field", [undefined, "total", "owner"]),
  ];
  const comparison = (it) => [
    ...set(it, "op", OPS),
    ...set(it, "value", [7, "7", true, ["x", "y"], typeof it.value === "number" ? it.value + 1e-9 : "x"]),
    [it, "not", !it.not],
  ];
  const condition = (it) => [
    ...comparison(it),
    ...(it.arg ? [...set(it, "arg", ["amount", "fee", "guest"]), [it, "ifGiven", !it.ifGiven]] : result(it)),
    ...(it.value.result ? result(it.value) : []),
  ];
  const tally = (it, guard) => [
    ...set(it, "sum", [undefined, "amount", "fee"]),
    ...set(it, "within", WINDOWS),
    ...set(it, "over" in it ? "over" : "atLeast", [0, 1, 2, 3, 4.5]),
    [guard, "tally", { ...it, over: it.atLeast, atLeast: it.over }],
    ...same(it),
  ];
  const guard = (it) => [
    ...toolList(it, "tools"),
    ...(it.where ?? []).flatMap((part, index) => [[it, "where", without(it.where, index)], ...condition(part)]),
    ...set(it, "before", [undefined, { any: [tools[0]] }]),
    ...(it.before ? [...toolList(it.before, "any"), ...same(it.before)] : []),
    ...set(it, "tally", [undefined, { over: 9, within: "day" }]),
    ...(it.tally ? tally(it.tally, it) : []),
  ];
  const rules = (kind) =>
    spec[kind].flatMap((rule, index) => {
      // Dropping one of two rules that say the same changes nothing.
      const sentences = spec[kind].map((it) => ruleSentence(spec, kind, it));
      if (!rule.guard || without(sentences, index).includes(sentences[index])) return [];
      const approvers = kind === "approvals" ? set(rule, "approver", [undefined, "requester", "the owner"]) : [];
      return [[spec, kind, without(spec[kind], index)], [rule, "guard", undefined], ...approvers, ...guard(rule.guard)];
    });
  const ids = spec.steps.map((step) => step.id);
  const exceptions = (owner) =>
    (owner.exceptions ?? []).flatMap((it, index) => [
      [owner, "exceptions", without(owner.exceptions, index)],
      ...set(it, "then", OUTCOMES),
      ...(it.to ? set(it, "to", it.then === "skip" ? ids : ["the owner", "requester"]) : []),
      ...toolList(it, "reaches"),
    ]);
  const likeness = ({ id, ...step }) => JSON.stringify(step);
  const steps = spec.steps.flatMap((step, index) => {
    const next = spec.steps[index + 1];
    const swappable = next && likeness(next) !== likeness(step);
    return [
      ...toolList(step, "reaches"),
      ...set(step, "by", [undefined, "the owner"]),
      ...(step.onlyIf ? [[step, "onlyIf", undefined], ...step.onlyIf.flatMap(comparison)] : []),
      ...(step.finds ? [[step, "finds", undefined], ...set(step.finds[0], "type", ["text", "number"])] : []),
      ...(swappable ? [[spec, "steps", spec.steps.toSpliced(index, 2, next, step)]] : []),
      [spec, "steps", without(spec.steps, index)],
      ...exceptions(step),
    ];
  });
  const { repeat } = spec;
  return [
    ...rules("approvals"),
    ...rules("never"),
    ...steps,
    ...exceptions(spec),
    ...set(spec, "repeat", [undefined, { each: "booking", from: ids[0], through: ids[0], atMost: 50 }]),
    ...(repeat ? [...set(repeat, "from", ids), ...set(repeat, "through", ids), [repeat, "atMost", 51]] : []),
    ...spec.tools.flatMap((tool) => set(tool, "effect", EFFECTS)),
  ];
}

test("any change to what is enforced changes the read-back, and diff tells of it", () => {
  let tried = 0;
  const property = fc.property(specArbitrary, (spec) => {
    const [original, text] = [structuredClone(spec), prose(spec)];
    const { text: wordingOnly } = describeChanges(spec, { ...spec, answers: {} })[0];
    for (const [object, key, value] of mutations(spec)) {
      const kept = object[key];
      object[key] = value;
      if (specSchema.safeParse(spec).success && referenceFaults(spec).length === 0) {
        const change = `${key}: ${JSON.stringify(kept)} to ${JSON.stringify(value)}`;
        expect(prose(spec), change).not.toBe(text);
        expect(describeChanges(original, spec)[0]?.text ?? wordingOnly, change).not.toBe(wordingOnly);
        tried++;
      }
      object[key] = kept;
    }
  });
  fc.assert(property, { ...SEEDED, numRuns: 12, endOnFailure: true });
  expect(tried).toBeGreaterThan(1000);
}, 60_000);

test("what it says at an edge is what the gate does there", () => {
  const amount = fc.constantFrom(0.5, 20, 20.01, 500);
  const limit = fc.record({ arg: fc.constant("amount"), op: fc.constantFrom(...NUMBER_OPS, "!="), value: amount });
  const condition = fc.tuple(limit, fc.boolean()).map(([it, not]) => ({ ...it, not }));
  const guard = fc.oneof(
    { weight: 4, arbitrary: fc.array(condition, { maxLength: 2 }).map((where) => waiving(...where)) },
    amount.map((over) => ({ ...waiving(), tally: { sum: "amount", over, within: "day" } })),
  );
  const rules = (maxLength) =>
    fc.array(
      guard.map((it) => ({ text: "a rule", guard: it })),
      { maxLength },
    );
  const verdicts = { "go ahead": "allow", ask: "approve", refuse: "block" };
  const seen = new Set();
  const property = fc.property(rules(3), rules(1), (approvals, never) => {
    const spec = libraryJob({ approvals, never });
    const edges = prose(spec).match(/(?:So|And|with the amount) at \d.*?\.(?=\s)/g) ?? [];
    for (const [, value, outcome] of edges.join().matchAll(/at ([\d.]+) I (?:may )?(go ahead|ask|refuse)/g)) {
      expect(whatIf(spec, { tool: "fines.waive", args: { amount: Number(value) } }).verdict).toBe(verdicts[outcome]);
      seen.add(outcome);
    }
  });
  fc.assert(property, SEEDED);
  expect(seen.size).toBe(3);
});

test("the diagram fits 60 columns and has every step", () => {
  const property = fc.property(specArbitrary, (spec) => {
    const diagram = diagramOf(spec);
    for (const line of diagram.split("\n")) expect(line.length).toBeLessThanOrEqual(60);
    for (const [index, step] of spec.steps.entries()) expect(diagram).toContain(`${index + 1}. ${step.text}`);
  });
  fc.assert(property, { ...SEEDED, numRuns: 50 });
});
