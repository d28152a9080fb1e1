import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { parseSpec, specDigest, specToYaml } from "../src/spec/file.ts";
import { stableStepIds } from "../src/spec/step-ids.ts";
import { hardInterviewNames, interview } from "./support/interviews.ts";

const HEAD = "format: 1\nname: Post\n";

test.each(hardInterviewNames)("%s survives being written and read", (name) => {
  const spec = interview(name).reference();
  expect(parseSpec(specToYaml(spec), "spec.yaml")).toEqual(spec);
});

test.each([
  ["steps:\n  - id: a\n    text: go\n    reach: []\n", "line 6: steps.0.reach: Sayback does not know this key"],
  ["steps:\n  - id: a\n", "line 4: steps.0.text: this is missing"],
  ["steps:\n  - { id: a, text: go, reaches: [fax] }\n", 'line 4: steps.0.reaches: "fax" is not listed'],
  ["steps:\n  - { id: a, text: go }\n  - { id: a, text: stay }\n", 'line 5: steps.1.id: two steps have the id "a"'],
  ["steps:\n  - { id: a, text: go, exceptions: [{ when: x, then: skip, to: a }] }\n", "the id of a later step"],
  ["trigger: { kind: schedule, cron: 99 9 * * * }\n", "line 3: trigger.cron"],
  ["steps: [\n", "spec.yaml, line 4:"],
])("a broken specification is refused with its line: %j", (body, message) => {
  expect(() => parseSpec(HEAD + body, "spec.yaml")).toThrow(message);
});

test("a quote that is not in the answers is refused", () => {
  const spec = interview("hard-shift-cover").reference();
  spec.never[0].said = ["words that nobody said"];
  expect(() => parseSpec(specToYaml(spec), "spec.yaml")).toThrow('"words that nobody said" is not in the answers');
});

describe("the digest", () => {
  const spec = interview("hard-supplier-payment-run").reference();

  test("ignores key order and layout", () => {
    const reordered = stringify(parse(specToYaml(spec)), { sortMapEntries: true, indent: 4, lineWidth: 40 });
    expect(specDigest(parseSpec(reordered, "spec.yaml"))).toBe(specDigest(spec));
  });

  test("changes with any value", () => {
    const leaves = (node, path = []) =>
      typeof node === "object" ? Object.entries(node).flatMap(([key, child]) => leaves(child, [...path, key])) : [path];
    const property = fc.property(fc.constantFrom(...leaves(spec)), (path) => {
      const changed = structuredClone(spec);
      const parent = path.slice(0, -1).reduce((node, key) => node[key], changed);
      parent[path.at(-1)] += 1;
      return specDigest(changed) !== specDigest(spec);
    });
    fc.assert(property, { seed: 1, numRuns: 200 });
  });

  test("survives the file, whatever the text", () => {
    const property = fc.property(fc.string({ unit: "binary", minLength: 1 }), (text) => {
      const written = { ...spec, closing: { text } };
      return specDigest(parseSpec(specToYaml(written), "spec.yaml")) === specDigest(written);
    });
    fc.assert(property, { seed: 1, numRuns: 30 });
  });
});

test("a retold step keeps its id, and a new step never takes a removed one's", () => {
  const earlier = [
    { id: "find", text: "find the parcel", reaches: ["parcels.get"] },
    { id: "weigh-it", text: "put it on the scales", reaches: ["scales.read"] },
    { id: "think", text: "decide which van takes it", reaches: [] },
  ];
  const retold = [
    { text: "weigh it", reaches: [] },
    { text: "look up the shipment", reaches: ["parcels.get"] },
    { text: "decide which van takes it today", reaches: [] },
  ];
  expect(stableStepIds(retold, earlier)).toEqual(["weigh-it-2", "find", "think"]);
});
