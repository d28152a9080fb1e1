import { describe, expect, test } from "vitest";
import { readBack } from "../src/readback/readback.ts";
import { ruleSentence } from "../src/readback/rule.ts";
import { scheduleInWords } from "../src/readback/schedule.ts";
import { fieldInWords, toolInWords } from "../src/readback/tool-words.ts";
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
    for (const phrase of [...phrases, ...spec.tools.map(toolInWords)]) expect(text).toContain(phrase);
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
      "I ask finance before using “Waive a fine” when ‘amount’ is more than 500.",
    );
  });

  test("with no guard is called an instruction", () => {
    expect(prose(libraryJob({ never: [{ text: "be rude" }] }))).toContain(
      "I must never be rude. This is an instruction: I will do my best, but Sayback cannot enforce it.",
    );
  });

  test("gives the author's figure and the tool's, in each language's punctuation", () => {
    const rule = { text: "x", guard: waiving({ arg: "cents", op: ">=", value: 750050, scale: 100 }) };
    expect(ruleSentence(libraryJob(), "never", rule)).toContain("at least 750,050 (7,500.5 in your terms)");
    expect(ruleSentence(libraryJob({ language: "pt" }), "never", rule)).toContain("750.050 (7.500,5 nos");
  });

  test("is said once, however often it is given", () => {
    const rule = asking(waiving(over(500)));
    expect(prose(libraryJob({ approvals: [rule, rule] }))).toBe(prose(libraryJob({ approvals: [rule] })));
  });
});

describe("a limit's edge", () => {
  test.each([
    [over(500), "at 500 I go ahead myself; at 500.01 I ask the head librarian"],
    [over(500, { op: ">=" }), "at 499.99 I go ahead myself; at 500 I ask"],
    [over(500, { not: true }), "at 500 I ask the head librarian; at 500.01 I go ahead myself"],
    [over(0.125), "at 0.125 I go ahead myself; at 0.126 I ask"],
    [over(500, { arg: "cents" }), "at 500 I go ahead myself; at 501 I ask"],
    [over(2.5, { arg: "cents" }), "at 2 I go ahead myself; at 3 I ask"],
    [over(750000, { arg: "cents", scale: 100 }), "in your terms, at 7,500 I go ahead myself; at 7,500.01 I ask"],
    [over(600, { arg: "cents", scale: 60 }), "at 10 I go ahead myself; at about 10.02 I ask"],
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
      "at 500 I go ahead, other rules permitting;",
    );
  });
});

test("says which changes it makes unasked, and which are final", () => {
  expect(prose(libraryJob())).toContain(
    "I use “Send a notice” without asking anyone. Some changes may be impossible to undo, yet no rule limits them and I ask nobody: those I make with “Waive a fine”.",
  );
  const approvals = [asking({ tools: ["fines.waive", "notices.send"] })];
  expect(prose(libraryJob({ approvals }))).toContain("I change nothing without asking.");
});

test("tells look-alike tools apart, even if only one of them is in the job", () => {
  const twins = ["branch.send", "central.send"].map((name) => ({ name, description: "Send a notice." }));
  const using = (name, tools) => prose(libraryJob({ steps: [{ id: "a", text: "tell", reaches: [name] }], tools }));
  expect(using("branch.send", twins)).toContain("using “Send a notice (branch send)”");
  expect(using("branch.send", [twins[0]])).not.toBe(using("central.send", [twins[1]]));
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
