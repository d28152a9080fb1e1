import fc from "fast-check";
import { parseSpec } from "../../src/spec/file.ts";
import { NUMBER_OPS, WINDOWS } from "../../src/spec/guard.ts";
import { OUTCOMES, TRIGGER_KINDS } from "../../src/spec/spec.ts";
import { LANGUAGES } from "../../src/wording/languages.ts";

/** Pass to `fc.assert`, so that every run tries the same values. */
export const SEEDED = { seed: 20270102, numRuns: 200 };

const text = { type: "string" };
const object = (properties, required = []) => ({ type: "object", properties, required });
const lookup = (name, description, inputs) => ({
  name,
  description,
  effect: "read",
  inputSchema: object(inputs, Object.keys(inputs)),
  outputSchema: object({ total: { type: "number" }, status: text, owner: text, folder: text }),
});
const change = (name, description, effect) => ({
  name,
  description,
  effect,
  inputSchema: object(
    {
      booking_id: text,
      guest: text,
      amount: { type: "number" },
      fee: { type: "number", default: 0.2 },
      urgent: { type: "boolean" },
      path: text,
      notify: { type: "array", items: text },
    },
    ["booking_id"],
  ),
});

export const LOOKUPS = [
  lookup("bookings.get", "Fetch a booking.", { booking_id: text }),
  lookup("archive.find", "Search the archive.", { query: text }),
];
export const CHANGES = [
  change("deposits.return", "Return a deposit.", "write"),
  change("vouchers.issue", "Issue a voucher.", "write"),
  change("bookings.cancel", "Cancel a booking.", "destructive"),
];

// The pools are small so that guards and calls often meet.
export const NUMBERS = [0, 0.1, 0.3, 20, 500];
export const WORDS = ["paid", "open", "ana"];
export const FOLDERS = ["/rooms/north/", "/rooms/south/"];
export const DOMAINS = ["@inn.example", "@post.example"];

const one = (values) => fc.constantFrom(...values);
const some = (values) => fc.subarray(values, { minLength: 1 });
const few = (item, maxLength, minLength = 0) => fc.array(item, { minLength, maxLength });
/** The keys of `optional` are each there or not. */
const shape = (required, optional = {}) =>
  fc.record({ ...required, ...optional }, { requiredKeys: Object.keys(required), noNullPrototype: true });
const merged = (...parts) => fc.tuple(...parts).map((values) => Object.assign({}, ...values));

const lookups = LOOKUPS.map((tool) => tool.name);
const changes = CHANGES.map((tool) => tool.name);
const toolNames = [...lookups, ...changes];
const same = one(["booking_id", "guest", ["booking_id", "guest"]]);
const flag = fc.constant(true);

const argument = (...names) => shape({ arg: one(names) }, { ifGiven: flag });
const result = (...fields) => shape({ result: some(lookups), field: one(fields) }, { same: one(["booking_id"]) });
const test = (ops, value) => shape({ op: one(ops), value }, { not: flag });

const condition = fc.oneof(
  merged(fc.oneof(argument("amount", "fee"), result("total")), test([...NUMBER_OPS, "=", "!="], one(NUMBERS))),
  merged(argument("amount"), test(NUMBER_OPS, result("total"))),
  merged(fc.oneof(argument("guest"), result("status")), test(["=", "!="], one(WORDS))),
  merged(fc.oneof(argument("guest"), result("status")), test(["in", "contains"], some(WORDS))),
  merged(fc.oneof(argument("guest"), result("status")), test(["=", "!="], result("owner"))),
  merged(argument("urgent"), test(["=", "!="], fc.boolean())),
  merged(argument("path"), test(["startsWith"], fc.oneof(one(FOLDERS), some(FOLDERS), result("folder")))),
  merged(argument("notify"), test(["endsWith"], fc.oneof(one(DOMAINS), some(DOMAINS)))),
);

const limit = (values) => fc.oneof(shape({ over: one(values) }), shape({ atLeast: one(values) }));
const tally = merged(
  fc.oneof(limit([1, 2, 3]), merged(shape({ sum: one(["amount", "fee"]) }), limit([0.3, 0.6, 40, 500]))),
  shape({ within: one(WINDOWS) }, { same }),
);
const where = few(condition, 2, 1);
const before = shape({ any: some(toolNames) }, { same });

const guardArbitrary = merged(
  shape({ tools: some(changes) }),
  fc.oneof(
    { weight: 4, arbitrary: shape({ where }) },
    { weight: 1, arbitrary: shape({ before }) },
    { weight: 3, arbitrary: shape({ tally }, { where }) },
    { weight: 2, arbitrary: shape({}, { where, before, tally }) },
  ),
);

const phrase = one(["check the dates", "tell the guest", "weigh it up", "note it down", "settle the bill"]);
const person = one(["the manager", "front desk", "requester"]);
const guard = fc.option(guardArbitrary, { nil: undefined, freq: 8 });
const reaches = fc.subarray(toolNames, { maxLength: 3 });

const exception = shape(
  { when: one(["it is not there", "the card fails"]), then: one(OUTCOMES), to: person },
  { text: phrase, reaches },
);
const step = shape(
  { text: phrase, reaches },
  { endsWhen: one(["it is clear"]), exceptions: few(exception, 2, 1), by: one([undefined, undefined, "the porter"]) },
);

/** An exception keeps `to` only where its outcome has one, and a skip goes to the last step if that is later. */
function placed({ to, ...rest }, laterId) {
  if (rest.then === "skip") return laterId ? { ...rest, to: laterId } : { ...rest, then: "stop" };
  return ["handover", "ask"].includes(rest.then) ? { ...rest, to } : rest;
}

function whole({ steps, repeats, judges, exceptions, trigger, ...rest }) {
  const last = `step-${steps.length}`;
  return {
    format: 1,
    name: "Guest bookings",
    ...rest,
    trigger: trigger === "schedule" ? { kind: trigger, cron: "30 8 * * 1-5", timezone: "UTC" } : { kind: trigger },
    steps: steps.map((it, index) => ({
      ...it,
      id: `step-${index + 1}`,
      reaches: it.by ? [] : it.reaches,
      finds: judges && index === 0 ? [{ key: "late", type: "boolean" }] : undefined,
      onlyIf: judges && index === 1 ? [{ fact: "late", op: "=", value: true }] : undefined,
      exceptions: it.exceptions?.map((raised) => placed(raised, index + 1 < steps.length && last)),
    })),
    repeat: repeats && steps.length > 1 ? { each: "booking", from: "step-2", through: last } : undefined,
    exceptions: exceptions.map((raised) => placed(raised)),
    tools: [...LOOKUPS, ...CHANGES],
  };
}

/** Valid specifications, as `parseSpec` returns them, with every kind of guard among them. */
export const specArbitrary = shape(
  {
    language: one(LANGUAGES),
    trigger: one(TRIGGER_KINDS),
    reads: few(shape({ text: one(["the booking", "the rate card"]) }, { tool: one(lookups) }), 2),
    steps: few(step, 4),
    repeats: fc.boolean(),
    judges: fc.boolean(),
    exceptions: few(exception, 1),
    approvals: few(shape({ text: phrase, guard }, { approver: person }), 3),
    never: few(shape({ text: phrase, guard }), 3),
  },
  { closing: shape({ text: one(["every guest has an answer"]) }) },
).map((parts) => parseSpec(JSON.stringify(whole(parts)), "generated.yaml"));
