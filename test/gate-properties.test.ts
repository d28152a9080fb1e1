import fc from "fast-check";
import { expect, test } from "vitest";
import { judge } from "../src/gate/judge.ts";
import { prepareGate } from "../src/gate/prepare.ts";
import { totalAmong } from "../src/gate/tallies.ts";
import { whatIf } from "../src/gate/whatif.ts";
import { CHANGES, DOMAINS, FOLDERS, NUMBERS, SEEDED, specArbitrary, WORDS } from "./support/arbitraries.ts";
import { oracle } from "./support/gate-oracle.ts";

const one = (...values) => fc.constantFrom(...values);
const mostly = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 6 });
const plain = (fields) => fc.record(fields).map((value) => JSON.parse(JSON.stringify(value)));

const id = one("B1", "b1", " B1 ", "B2");
const word = one(...WORDS, "PAID", "Ana ", "unpaid");
const path = one("/rooms/north/a", "/ROOMS//south/./b", "/rooms/north/../south/c", "/rooms/northern/d", "/rooms/north");
const address = one(...DOMAINS.map((domain) => `x${domain}`), "X@INN.example", "x@inn.example.org");
const change = plain({
  tool: one(...CHANGES.map((tool) => tool.name)),
  args: plain({
    booking_id: id,
    guest: mostly(word),
    amount: mostly(one(...NUMBERS, 500.1, -20)),
    fee: mostly(one(0.1, 0.3)),
    urgent: mostly(fc.boolean()),
    path: mostly(path),
    notify: mostly(fc.array(address, { maxLength: 3 })),
  }),
});
const result = plain({
  total: mostly(one(...NUMBERS, "20")),
  status: mostly(word),
  owner: mostly(word),
  folder: mostly(one(...FOLDERS)),
});
const lookup = fc.oneof(
  plain({ tool: one("bookings.get"), args: plain({ booking_id: id }), result }),
  plain({ tool: one("archive.find"), args: plain({ query: id }), result }),
);
const outcome = fc.oneof(one("succeeded"), one("succeeded", "inFlight", "unknown", "failed", "blocked", "held"));
const past = fc.tuple(fc.oneof(change, lookup), outcome).map(([call, outcome]) => ({ ...call, outcome }));
const trial = fc.record({
  call: change,
  earlier: fc.array(past, { maxLength: 6 }),
  stage: one("autonomous", "autonomous", "autonomous", "copilot"),
  talliesKnown: one(true, true, true, false),
});

function judged(spec, gate, { call, earlier, stage, talliesKnown }) {
  const tallies = (query) => (talliesKnown ? totalAmong(gate, earlier, query) : undefined);
  return judge(gate, call, { open: new Set(spec.tools.map((tool) => tool.name)), earlier, tallies, stage });
}

/** One rule at a time as well as all together, so that a rule that blocks cannot hide another's mistake. */
const slices = (spec) => [
  spec,
  ...[...spec.approvals, ...spec.never].map((rule) => ({ ...spec, approvals: [rule], never: [] })),
];

test("the gate gives the verdict of a naive reading of the rules, so it allows nothing forbidden or unjudged", () => {
  const seen = new Set();
  const property = fc.property(specArbitrary, fc.array(trial, { minLength: 25, maxLength: 25 }), (whole, trials) => {
    for (const spec of slices(whole)) {
      const gate = prepareGate(spec);
      for (const it of trials) {
        const { verdict, causes } = judged(spec, gate, it);
        expect(verdict).toBe(oracle(spec, it.call, it.earlier, it));
        seen.add(verdict);
        for (const cause of causes) for (const { kind } of [cause, ...(cause.doubts ?? [])]) seen.add(kind);
      }
    }
  });
  fc.assert(property, { ...SEEDED, endOnFailure: true });
  expect([...seen].sort().join(" ")).toBe(
    "absent allow approve block conflictingResults copilot negativeAmounts notLookedUp rule stale unknownTally wrongType",
  );
});

test("whatever the arguments and results, a what-if has a verdict and a reason in words", () => {
  const keys = one(
    "booking_id",
    "amount",
    "notify",
    "total",
    "status",
    "folder",
    "constructor",
    "__proto__",
    "content",
  );
  const junk = fc.dictionary(keys, fc.jsonValue({ maxDepth: 2 }), { maxKeys: 4 });
  const entry = fc.tuple(fc.oneof(change, lookup), junk, fc.oneof(junk, fc.jsonValue()));
  const history = fc.array(
    entry.map(([call, args, result]) => ({ tool: call.tool, args: { ...args, ...call.args }, result })),
    { maxLength: 3 },
  );
  const property = fc.property(specArbitrary, change, junk, history, (spec, call, extra, history) => {
    const { causes, reason } = whatIf(spec, { tool: call.tool, args: { ...extra, ...call.args }, history });
    expect(causes.map((cause) => cause.kind)).not.toContain("error");
    expect(reason).toMatch(/^\p{Lu}.+\.$/u);
    expect(reason).not.toMatch(/undefined|[{}]|bookings\.|archive\.find/);
  });
  fc.assert(property, SEEDED);
});
