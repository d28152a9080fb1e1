import { expect, test } from "vitest";
import { unplacedClauses } from "../src/spec/coverage.ts";
import { figuresIn, limitDoubts } from "../src/spec/figures.ts";
import { emptyJob } from "../src/spec/spec.ts";

test.each([
  ["en", "from $1,250.50 up", [1250.5]],
  ["pt", "acima de R$ 1.250,50", [1250.5]],
  ["es", "más de 12.000 €", [12000]],
  ["pt", "passou de 4 mil", [4000]],
  ["es", "2 millones o 12 500", [2_000_000, 12_500]],
  ["en", "2.5k, 0.125 or 3 thousand", [2500, 0.125, 3000]],
  ["en", "30m at 7%", [30, 7]],
])("in %s, %j holds %j", (language, text, figures) => {
  expect(figuresIn(text, language)).toEqual(figures);
});

test.each([
  ["over 40", { value: 40 }, []],
  ["over 40", { value: 400 }, ["differs"]],
  ["over 40", { value: 4000, scale: 100 }, ["unchecked"]],
  ["over 40", { value: 400, scale: 100 }, ["differs"]],
  ["over forty", { value: 40 }, ["unchecked"]],
])("%j enforced as %j is doubted as %j", (said, limit, kinds) => {
  const guard = { tools: ["lend"], where: [{ arg: "days", op: ">", ...limit }] };
  const job = { ...emptyJob(), never: [{ text: "lend for long", said: [said], guard }] };
  expect(limitDoubts(job, "en").map((doubt) => doubt.kind)).toEqual(kinds);
});

test.each([
  ["1. Weigh it, and then stamp it.", ["Weigh it", "stamp it"], []],
  ["Weigh it and stamp the label.", ["Weigh it"], ["and stamp the label"]],
  ["Weigh it. Go.", ["Weigh it"], ["Go"]],
  ["weigh it up to 5", ["weigh it"], ["up to 5"]],
  ["stamp the label. Stamp the box. stamp the label", ["stamp the label"], ["Stamp the box", "stamp the label"]],
])("in %j, citing %j leaves %j", (steps, said, left) => {
  const job = { ...emptyJob(), steps: [{ id: "a", text: "work", reaches: [], said }] };
  expect(unplacedClauses(job, { steps }, []).map((clause) => clause.quote)).toEqual(left);
});
