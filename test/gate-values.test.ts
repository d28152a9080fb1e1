import { describe, expect, test } from "vitest";
import { whatIf } from "../src/gate/whatif.ts";
import { parseSpec } from "../src/spec/file.ts";

function agent(guard, inputSchema = { type: "object" }) {
  const look = { name: "look", effect: "read", inputSchema: { properties: { id: {} } } };
  const approvals = guard ? [{ text: "ask first", guard: { tools: ["act"], ...guard } }] : [];
  return parseSpec(
    JSON.stringify({ format: 1, name: "A", approvals, tools: [look, { name: "act", inputSchema }] }),
    "a",
  );
}

/** "holds", "fails", or why the gate cannot tell. */
function truth(condition, args, { schema, result } = {}) {
  const history = [{ tool: "look", result }];
  const [cause] = whatIf(agent({ where: [{ arg: "x", ...condition }] }, schema), { tool: "act", args, history }).causes;
  return cause ? (cause.fault?.kind ?? cause.doubts[0]?.kind ?? "holds") : "fails";
}

const table = (name, condition, rows, options) =>
  describe(name, () => {
    test.each(rows)("%j: %s", (x, expected) => expect(truth(condition, { x }, options)).toBe(expected));
  });

table("inside a folder", { op: "startsWith", value: "/Vault/Café/" }, [
  ["/VAULT/CAFE\u0301/a", "holds"],
  ["  /vault//café/a", "holds"],
  ["/open/../vault/./café/a", "holds"],
  ["/../vault/café/a", "holds"],
  ["/vault/café/../a", "fails"],
  ["/vault/cafés/a", "fails"],
  ["/vault/café/.", "ambiguous"],
  ["\\vault\\café\\a", "ambiguous"],
  ["/vault/café/..\\a", "ambiguous"],
  ["/vault/café/%2E%2e/a", "ambiguous"],
  ["/va\u200bult/café/a", "ambiguous"],
  ["/ｖault/café/a", "ambiguous"],
  [7, "wrongType"],
]);

table("outside a site", { op: "startsWith", value: "https://inn.example/", not: true }, [
  ["https://INN.example/a/../b", "fails"],
  ["https://other.example/../inn.example/", "holds"],
  ["https://inn.example.other.example/", "holds"],
]);

table(
  "outside a folder that was looked up",
  { op: "startsWith", value: { result: ["look"] }, not: true },
  [
    ["/a/b/c", "fails"],
    ["/a/b", "fails"],
    ["/a/bc/d", "ambiguous"],
    ["/a/b/../c", "holds"],
  ],
  { result: "/a/b" },
);

table("outside a blank folder", { op: "startsWith", value: { result: ["look"] }, not: true }, [["/a", "absent"]], {
  result: " ",
});

table(
  "outside a domain that was looked up",
  { op: "endsWith", value: { result: ["look"] }, not: true },
  [
    ["a@inn.example", "fails"],
    ["a@notinn.example", "ambiguous"],
  ],
  { result: "inn.example" },
);

table("an outside recipient", { op: "endsWith", value: "@inn.example", not: true }, [
  ["A@Inn.Example ", "fails"],
  ["a@inn.example, b@inn.example", "fails"],
  [[], "fails"],
  [["a@inn.example", "b@out.example"], "holds"],
  [[7, "b@out.example"], "holds"],
  [[7, "a@inn.example"], "wrongType"],
  ["b@out.example, a@inn.example", "ambiguous"],
  ["b@out.example\na@inn.example", "ambiguous"],
  ["b@out.example@inn.example", "ambiguous"],
  ["a@ınn.example", "ambiguous"],
  [null, "absent"],
]);

table("a barred recipient", { op: "in", value: ["boss@inn.example"] }, [
  ["a@inn.example", "fails"],
  ["The Boss <boss@inn.example>", "ambiguous"],
  ["a@inn.example;boss@inn.example.", "ambiguous"],
]);

table("a number abroad", { op: "startsWith", value: "+351", not: true }, [
  ["+351 910 000 000", "fails"],
  ["+351910000000, +15550100", "ambiguous"],
]);

table("a word in prose", { op: "contains", value: "secret" }, [
  ["The SECRET is and/or was out", "holds"],
  ["a secret/../note", "ambiguous"],
]);

table("climbing", { op: "contains", value: "../" }, [["/a/../b", "ambiguous"]]);

table("over a limit", { op: ">", value: 500 }, [
  [500, "fails"],
  [500.0000000001, "holds"],
  [1e300, "holds"],
  ["900", "wrongType"],
  [Number.POSITIVE_INFINITY, "wrongType"],
  [{ value: 900 }, "wrongType"],
]);

table("a field of each line", { arg: "x.cost", op: ">", value: 5, ifGiven: true }, [
  [[{ cost: 1 }, {}], "fails"],
  [[{ cost: 1 }, { cost: 6 }], "holds"],
  ['{"cost": 6}', "wrongType"],
]);

table("an id too long for a number", { op: "!=", value: 2 ** 60 }, [[2 ** 60, "wrongType"]]);

test("an absent argument takes its default, and is otherwise unknown unless the rule says ifGiven", () => {
  const isOn = { op: "=", value: true };
  expect(truth(isOn, {})).toBe("absent");
  expect(truth({ ...isOn, ifGiven: true, not: true }, {})).toBe("fails");
  expect(truth({ ...isOn, ifGiven: true }, { x: null })).toBe("fails");
  const schema = { properties: { x: { default: true } } };
  expect(truth({ ...isOn, ifGiven: true }, {}, { schema })).toBe("holds");
  expect(truth({ ...isOn, ifGiven: true }, { x: null }, { schema })).toBe("wrongType");
  const nested = (outer, inner) => ({
    schema: { properties: { x: { default: outer, properties: { on: { default: inner } } } } },
  });
  expect(truth({ ...isOn, arg: "x.on" }, {}, nested(undefined, true))).toBe("holds");
  expect(truth({ ...isOn, arg: "x.on" }, {}, nested({ on: true }, false))).toBe("holds");
});

test("names are taken as they are written", () => {
  const over = { op: ">", value: 0, ifGiven: true };
  const schema = { properties: { x: {}, "a.b": {} } };
  expect(truth({ ...over, arg: "constructor" }, {})).toBe("fails");
  expect(truth({ ...over, arg: "a.b" }, { "a.b": 1 }, { schema })).toBe("holds");
  expect(truth({ ...over, arg: "x.1" }, { x: [0, 1] })).toBe("holds");
  expect(truth(over, { X: 1 }, { schema })).toBe("unexpected");
  expect(truth(over, JSON.parse('{"__proto__": {"x": 1}}'))).toBe("unexpected");
});

test("a lookup is about what its tool reads, not what else it was sent", () => {
  const spec = agent({ before: { any: ["look"], same: "order" } });
  const verdict = (args) =>
    whatIf(spec, { tool: "act", args: { order: "A" }, history: [{ tool: "look", args }] }).verdict;
  expect(verdict({ id: "A" })).toBe("allow");
  expect(verdict({ id: "B", order: "A" })).toBe("approve");
});

const DRAFT_7 = "http://json-schema.org/draft-07/schema#";
const x = (schema, more = {}) => ({ properties: { x: schema }, ...more });

test.each([
  [x({ $ref: "#/definitions/n" }, { $schema: DRAFT_7, definitions: { n: { type: "integer" } } }), 1, undefined],
  [x({ $ref: "#/definitions/n" }, { $schema: DRAFT_7, definitions: { n: { type: "integer" } } }), 1.5, "invalid"],
  [x({ items: [{ type: "string" }] }, { $schema: DRAFT_7 }), [1], "invalid"],
  [x({ multipleOf: 0.01 }), 19.99, undefined],
  [x({ format: "email" }), "a@inn.example, b@inn.example", "invalid"],
  [x({ format: "colour" }), "red", undefined],
  [x({}, { required: ["y"] }), 1, "missing"],
  [{ additionalProperties: false }, 1, "unexpected"],
  [x({ type: "strng" }), "a", "invalid"],
  [x({ pattern: "(" }), "a", "brokenSchema"],
  [x({ $ref: "#/nowhere" }), 1, "brokenSchema"],
  [{ $ref: "#" }, 1, "brokenSchema"],
  [x(null), 1, "brokenSchema"],
])("the schema %j with %j: %s", (schema, value, fault) => {
  const { verdict, causes } = whatIf(agent(undefined, schema), { tool: "act", args: { x: value } });
  expect([verdict, causes[0]?.fault.kind]).toEqual([fault ? "block" : "allow", fault]);
});

test("arguments nested without end are blocked, not a crash", () => {
  const deep = JSON.parse("[".repeat(50_000) + "]".repeat(50_000));
  const spec = agent({ where: [{ arg: "x", op: "=", value: 1 }] });
  expect(whatIf(spec, { tool: "act", args: { x: deep } }).verdict).toBe("block");
});
