import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";
import fc from "fast-check";
import { expect, test } from "vitest";
import { parse, stringify } from "yaml";
import * as z from "zod";
import { parseShaped } from "../src/spec/document.ts";
import { SEEDED } from "./support/arbitraries.ts";
import { ROOT } from "./support/cli.ts";

const read = (text) => parseShaped(text, "a.yaml", z.unknown());

test("Node accepts the code that the build compiled for the quick commands", () => {
  const built = (name) => readFileSync(join(ROOT, "dist", "chunks", name));
  const script = new Script(built("quick.js").toString("latin1"), {
    cachedData: built(`${process.version}-${process.platform}-${process.arch}.cache`),
  });
  expect(script.cachedDataRejected).toBe(false);
});

test("the quick YAML reader finds the same values as the library that wrote them", () => {
  const bits = ["no", "1e3", "0o7", "1_0", "2027-01-02", "~", "<<", ": ", " #", "\n", " ", "\t", "é", "'", '"', "- "];
  const text = fc.array(fc.constantFrom(...bits, "a long run of words ".repeat(4))).map((parts) => parts.join(""));
  const value = fc.dictionary(text, fc.oneof(text, fc.array(text), fc.jsonValue()), { minKeys: 1 });
  const property = fc.property(value, (it) => {
    const yaml = stringify(it, { lineWidth: 120 });
    expect(read(yaml)).toEqual(parse(yaml));
  });
  fc.assert(property, { ...SEEDED, numRuns: 1000 });
});

test("aliases are still read, within bounds", () => {
  expect(read("a: &x [1]\nb: *x")).toEqual({ a: [1], b: [1] });
  const levels = Array.from({ length: 12 }, (_, n) => `k${n + 1}: &k${n + 1} [${`*k${n}, `.repeat(9)}]`);
  expect(() => read(`k0: &k0 [x]\n${levels.join("\n")}`)).toThrow(/alias/);
});
