import { describe, expect, test } from "vitest";
import { readBack } from "../src/readback/readback.ts";
import { ruleSentence } from "../src/readback/rule.ts";
import { scheduleInWords } from "../src/readback/schedule.ts";
import { fieldInWords, toolInFull, toolInWords } from "../src/readback/tool-words.ts";
import { allExceptions, allQuotes, namedTools } from "../src/spec/elements.ts";
import { toolSchema } from "../src/spec/tool.ts";
import { oneLine } from "../src/text/printable.ts";
import { LANGUAGES } from "../src/wording/languages.ts";
import { hardInterviewNames, interview } from "./support/interviews.ts";
import { LIBRARY_TOOLS, libraryJob, prose, waiving } from "./support/reading.ts";

const over = (value, more = {}) => ({ arg: "amount", op: ">", value, ...more });
const asking = (guard, approver = "the head librarian") => ({ text: "a big one", approver, guard });

describe.each(hardInterviewNames)("%s", (name) => {
  const reference = interview(name).reference();
  const named = namedTools(reference);
  const spec = { ...reference, tools: reference.tools.filter((tool) => named.has(tool.name)) };
  const text = prose(spec);

  test("tells of every element, and carries every quote", () => {
    const instructions = spec.never.filter((rule) => !rule.guard);
    const elements = [...spec.reads, ...spec.steps, ...allExceptions(spec), ...instructions, spec.closing];
    const phrases = [...elements, ...spec.approvals.map(({ approver }) => ({ by: approver }))]
      .flatMap((it) => [it.text, it.when, it.by, it.endsWhen])
      .filter((phrase) => phrase && phrase !== "requester");
    for (const phrase of [...phrases, ...spec.tools.map(toolInFull)]) expect(text).toContain(phrase);
    const quotes = readBack(spec).flatMap(({ sentences }) => sentences.flatMap(({ said = [] }) => said));
    expect(new Set(quotes)).toEqual(new Set(allQuotes(spec).map(oneLine)));
  });

  test("shows no id, code or broken punctuation", () => {
    for (const tool of spec.tools) expect(text).not.toContain(tool.name);
    expect(text).not.toMatch(/[{}*<>]|undefined|NaN|requester|,\.|\.\.| ,| {2}|‘[^’]*_/);
  });
});

describe("a rule", () => {
  test("is worded from its guard, never from its text", () => {
    const rule = { text: "anything under 5", approver: "finance", guard: waiving(over(500)) };
    expect(ruleSentence(libraryJob(), "approvals", rule)).toBe(
      "I ask finance before I waive the fine (step 2) when the amount is more than 500.",
    );
  });

  test("with no guard is called an instruction", () => {
    expect(prose(libraryJob({ never: [{ text: "be rude" }] }))).toContain(
      "I must never be rude. This is an instruction: I will do my best, but Sayback cannot enforce it.",
    );
  });

  test("gives the author's figure and the tool's, in each language's punctuation", () => {
    const rule = { text: "x", guard: waiving({ arg: "cents", op: ">=", value: 750050, scale: 100 }) };
    expect(ruleSentence(libraryJob(), "never", rule)).toContain("at least 7,500.5 (750,050 to the tool)");
    expect(ruleSentence(libraryJob({ language: "pt" }), "never", rule)).toContain("7.500,5 (750.050 para");
  });

  test("is said once, however often it is given", () => {
    const rule = asking(waiving(over(500)));
    expect(prose(libraryJob({ approvals: [rule, rule] }))).toBe(prose(libraryJob({ approvals: [rule] })));
  });
});

describe("a tool in a rule", () => {
  const [find, waive, tell] = libraryJob().steps;
  const ban = (guard, parts) => ruleSentence(libraryJob(parts), "never", { text: "x", guard });
  const tooSoon = { tools: ["notices.send"], before: { any: ["loans.get"] } };

  test("is named by the step that alone reaches it", () => {
    expect(ban(tooSoon)).toBe("I never tell the reader (step 3) before I find the loan (step 1).");
  });

  test("is named by every use of it, so that the rule does not seem narrower than it is", () => {
    const exceptions = [{ when: "it is lost", then: "stop", text: "warn the desk", reaches: ["notices.send"] }];
    expect(ban(tooSoon, { steps: [{ ...find, exceptions }, waive, tell] })).toContain(
      "I never tell the reader (step 3) or warn the desk (a setback in step 1) before",
    );
  });

  test("keeps its description when its step also makes a change that the rule leaves alone", () => {
    const steps = [find, { ...waive, reaches: ["fines.waive", "notices.send"] }];
    expect(ban(tooSoon, { steps })).toContain("I never use “Send a notice” before");
    expect(ban({ ...tooSoon, tools: steps[1].reaches }, { steps })).toContain("I never waive the fine (step 2) before");
  });

  test("is named by the need that it serves, and only its own codes lose their underscores", () => {
    const outputSchema = { properties: { state: { enum: ["ON_HOLD", "OPEN"] } } };
    const tools = LIBRARY_TOOLS.with(0, { ...LIBRARY_TOOLS[0], outputSchema });
    const reads = [{ text: "the loan record, with its renewals", tool: "loans.get" }];
    const when = (value) => ban(waiving({ result: ["loans.get"], field: "state", op: "=", value }), { tools, reads });
    expect(when("ON_HOLD")).toContain("when the state in the loan record is “on hold”.");
    expect(when("on hold")).toContain("“on hold” (letter for letter).");
    expect(when("on_loan")).toContain("“on_loan”.");
  });
});

test.each([
  ["anything over $40, or 3 books", "$40 (4,000"],
  ["over 40 € or $9", "40 € (4,000"],
  ["over 40 ASAP, over 40 OK", "more than 40 (4,000"],
  ["over forty, and $9 for children", "more than 40 (4,000"],
])("a converted figure keeps the unit that it has in “%s”", (quote, expected) => {
  const never = [{ text: "x", guard: waiving(over(4000, { arg: "cents", scale: 100 })), said: [quote] }];
  expect(prose(libraryJob({ never }))).toContain(expected);
});

test.each([
  [{ key: "first", text: "it is their first fine" }, true, "only if, in my judgement, it is their first fine."],
  [{ key: "it is their first fine" }, false, "in my judgement, it is not true that it is their first fine."],
])("a yes-or-no fact is said as its statement: %j", (fact, value, expected) => {
  const [find, waive] = libraryJob().steps;
  const steps = [
    { ...find, finds: [{ ...fact, type: "boolean" }] },
    { ...waive, onlyIf: [{ fact: fact.key, op: "=", value }] },
  ];
  expect(prose(libraryJob({ steps }))).toContain("Here I judge whether it is their first fine.");
  expect(prose(libraryJob({ steps }))).toContain(expected);
});

describe("a limit's edge", () => {
  test("never names a value that the tool would not take", () => {
    const inputSchema = { properties: { amount: { type: "integer", maximum: 100 } } };
    const tools = LIBRARY_TOOLS.with(1, { ...LIBRARY_TOOLS[1], inputSchema });
    const limited = (value) => prose(libraryJob({ tools, approvals: [asking(waiving(over(value)))] }));
    expect(limited(99)).toContain("at 100 I ask");
    expect(limited(100)).not.toContain("101");
  });

  test.each([
    [over(500), "at 500 I go ahead myself; at 500.01 I ask the head librarian"],
    [over(500, { op: ">=" }), "at 499.99 I go ahead myself; at 500 I ask"],
    [over(500, { not: true }), "at 500 I ask the head librarian; at 500.01 I go ahead myself"],
    [over(0.125), "at 0.125 I go ahead myself; at 0.126 I ask"],
    [over(500, { arg: "cents" }), "at 500 I go ahead myself; at 501 I ask"],
    [over(2.5, { arg: "cents" }), "at 2 I go ahead myself; at 3 I ask"],
    [over(750000, { arg: "cents", scale: 100 }), "at 7,500 I go ahead myself; at 7,500.01 I ask"],
    [over(600, { arg: "cents", scale: 60 }), "at 10 I go ahead myself; at just over 10 I ask"],
  ])("of %j", (condition, expected) => {
    expect(prose(libraryJob({ approvals: [asking(waiving(condition))] }))).toContain(expected);
  });

  test("heeds the other rules", () => {
    const approvals = [asking(waiving(over(100))), asking(waiving(over(500)), "the council")];
    const text = prose(libraryJob({ approvals, never: [{ text: "x", guard: waiving(over(900)) }] }));
    expect(text).toContain("at 500 I ask the head librarian; at 500.01 I ask the head librarian and the council");
    expect(text).toContain("at 900 I ask the head librarian and the council; at 900.01 I refuse");
  });

  test("promises nothing where another rule may apply", () => {
    const once = { text: "x", guard: { tools: ["fines.waive"], tally: { over: 1, same: "loan_id", within: "ever" } } };
    expect(prose(libraryJob({ approvals: [asking(waiving(over(500)))], never: [once] }))).toContain(
      "at 500 I may go ahead;",
    );
  });
});

test("says which changes it makes unasked, and which are final", () => {
  expect(prose(libraryJob())).toContain(
    "Without asking anyone, I tell the reader (step 3). It may be impossible to undo, yet with no limit and without asking anyone I waive the fine (step 2).",
  );
  const approvals = [asking({ tools: ["fines.waive", "notices.send"] })];
  expect(prose(libraryJob({ approvals }))).toContain("I change nothing without asking.");
});

test("tells look-alike tools apart", () => {
  const twins = ["branch.send", "central.send"].map((name) => ({ name, description: "Send a notice." }));
  const using = (name, tools) => prose(libraryJob({ steps: [{ id: "a", text: "tell", reaches: [name] }], tools }));
  expect(using("branch.send", twins)).toContain("using “Send a notice (branch send)”");
  expect(using("branch.send", [twins[0]])).not.toContain("branch send");
});

test("mends hand-written sentences to fit its own", () => {
  const exceptions = [{ when: "If The loan is lost.", then: "stop", text: "Tell the desk." }];
  const steps = [{ id: "a", text: "I Find the loan.", reaches: [], exceptions }];
  const text = prose(libraryJob({ steps, never: [{ text: "Never shout." }] }));
  expect(text).toContain("First I find the loan, with no tool. If the loan is lost, I tell the desk, and then stop");
  expect(text).toContain("I must never shout.");
});

test.each(LANGUAGES)("a draft with nearly nothing in it still reads as sentences in %s", (language) => {
  for (const tools of [[], LIBRARY_TOOLS]) {
    const passages = readBack(libraryJob({ language, trigger: { kind: "schedule" }, steps: [], tools }));
    for (const { sentences } of passages) {
      expect(sentences).not.toHaveLength(0);
      for (const { text } of sentences) expect(text).toMatch(/^\p{Lu}[^{}()]+[^ ,]\.$/u);
    }
  }
});

test.each([
  ["0 9 * * 1-5", "Europe/Lisbon", "en", "every weekday at 9:00, Lisbon time"],
  ["0 9 * * MON-FRI", undefined, "pt", "de segunda a sexta às 9:00"],
  ["30 1 * * 7", "UTC", "es", "cada domingo a la 1:30 (UTC)"],
  ["0 18 * * 6", undefined, "pt", "todo sábado às 18:00"],
  ["15 7 2,23 * *", undefined, "en", "on the 2nd and 23rd of every month at 7:15"],
  ["*/15 * * * *", undefined, "en", "every 15 minutes"],
  ["0 9-17 * * 1,3", undefined, "en", "every Monday and Wednesday, every hour from 9:00 to 17:00"],
  ["0 9 L * *", undefined, "en", "at 09:00, on the last day of the month"],
  ["0 9 L * *", undefined, "es", "a las 09:00, en el último día del mes"],
  ["0 9 L * *", undefined, "pt", "às 09:00, no último dia do mês"],
])("says %s (%s) in %s", (cron, timezone, language, expected) => {
  expect(scheduleInWords(cron, timezone, language)).toBe(expected);
});

test("puts tools and fields into words", () => {
  const words = (tool) => toolInWords(toolSchema.parse({ name: "HR_getLeaveBalance", ...tool }));
  expect(words({ title: "Leave left", description: "Days off." })).toBe("Leave left");
  expect(words({ description: "Days off. More detail." })).toBe("Days off");
  expect(words({})).toBe("HR get leave balance");
  expect(fieldInWords("payer.planType_id")).toBe("payer plan type ID");
});

test("a need whose tool no step opens is not said to be consulted", () => {
  const spec = interview("hard-supplier-payment-run").reference();
  spec.steps.shift();
  expect(prose(spec)).toContain("No step looks up the bank balance");
});
