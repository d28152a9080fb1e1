import { readFileSync } from "node:fs";
import { Cron } from "croner";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parseToolList } from "../src/catalogue/catalogue.ts";
import { readingsOf } from "../src/form/amount.ts";
import { askException } from "../src/form/exception.ts";
import { askPart } from "../src/form/part.ts";
import { rankTools } from "../src/form/rank.ts";
import { askRule } from "../src/form/rule.ts";
import { askStep } from "../src/form/step.ts";
import { askTrigger } from "../src/form/trigger.ts";
import { whatIf } from "../src/gate/whatif.ts";
import { QUESTIONS } from "../src/spec/answers.ts";
import { unplacedClauses } from "../src/spec/coverage.ts";
import { emptyJob } from "../src/spec/spec.ts";
import { LANGUAGES } from "../src/wording/languages.ts";
import { clerk, ENTER, fill } from "./support/clerk.ts";

const file = new URL("../examples/refund-requests/tools.json", import.meta.url);
const office = parseToolList(readFileSync(file, "utf8"), "tools.json");
const THINKING = /^Nothing here/;

function refundClerk(...shape) {
  const me = clerk(office);
  const steps = "1. Find the order.\n2. Judge the claim\n3. I pay the refund\n4. Email the customer";
  me.answer("steps", steps, "Find an order", THINKING, "Pay a refund", "Send an email", ...shape, ENTER);
  return me;
}

describe("schedules", () => {
  test.each([
    ["en", ["At set times", "Every day", "9am and 5 pm"], "0 9,17 * * *"],
    ["en", ["At set times", "Monday to Friday", "12am, noon"], "0 0,12 * * 1-5"],
    ["en", ["At set times", "Every day", "3.15", "3:15 in the afternoon or evening"], "15 15 * * *"],
    ["en", ["At set times", "Every day", "0930"], "30 9 * * *"],
    [
      "en",
      ["At set times", "Certain days of the month", ["The last day", "The 15th", "The 2nd"], "8"],
      "0 8 2,15,L * *",
    ],
    ["en", [/^Every so often/, "Monday to Friday", "Every 15 minutes", "9 to 5pm"], "*/15 9-16 * * 1-5"],
    ["en", [/^Every so often/, "Every day", "Every 2 hours", "10pm-4am"], "0 0,2,4,22 * * *"],
    ["en", [/^Every so often/, "Every day", "Every hour", ENTER], "0 * * * *"],
    ["pt", ["Em horários fixos", "Todos os dias", "às 8h30 e 2:30 da tarde"], "30 8,14 * * *"],
    ["pt", ["Em horários fixos", "Todos os dias", "meio-dia e 18 horas"], "0 12,18 * * *"],
    ["pt", ["Em horários fixos", "Todos os dias", "2 da noite e 12 da noite"], "0 0,2 * * *"],
    ["en", ["At set times", "Every day", "9 and 11pm", "9:00 in the afternoon or evening"], "0 21,23 * * *"],
    ["es", ["A horas fijas", "Todos los días", "9 a.m. y 2 p. m."], "0 9,14 * * *"],
    ["es", ["A horas fijas", "Ciertos días de la semana", ["Sábado"], "a las 9 de la noche"], "0 21 * * 6"],
  ])("%s: %j", (language, moves, cron) => {
    const me = clerk([], language);
    me.answer("trigger", ...moves);
    expect(me.spec().trigger).toMatchObject({ cron, timezone: "Europe/Lisbon", said: [me.context.answers.trigger] });
    expect(new Cron(cron).nextRun()).not.toBeNull();
  });

  test.each([
    ["en", ["half past 8", "25:00", "9:75", "9-5", "9 to 17", "from 9 until 17", "9:00 and 14:30", "", "9:5", "13am"]],
    ["pt", ["8 e meia", "das 9 às 17", "8 e 30", "8 e 15"]],
    ["es", ["8 y cuarto", "de 9 a 17"]],
  ])("a time that could be misread is refused (%s)", (language, texts) => {
    const me = clerk([], language);
    me.answer("trigger", ENTER, ENTER, "9");
    expect(texts.filter((text) => !me.seen.at(-1).check(text))).toEqual([]);
  });
});

describe("figures", () => {
  test.each([
    ["1.500,00", [1500]],
    ["1,500.00", [1500]],
    ["R$ 1.234.567,8", [1234567.8]],
    ["1 500,5 €", [1500.5]],
    ["0,125", [0.125]],
    ["12,5%", [12.5]],
    ["-20", [-20]],
    ["1.500", [1500, 1.5]],
    ["1,500", [1500, 1.5]],
    ...["5k", "2 mil", "1.50.0", "1,50,000", "10-20", "1e3", "five", ""].map((text) => [text, []]),
  ])("%s can mean %j", (text, readings) => {
    expect(readingsOf(text)).toEqual(readings);
  });

  test("an amount written in any of our languages has its own value as its one reading", () => {
    const written = (hundredths, locale) => {
      const text = (hundredths / 100).toLocaleString(locale, { minimumFractionDigits: 2 });
      expect(readingsOf(text)).toEqual([hundredths / 100]);
    };
    const locales = fc.constantFrom("en", "pt-BR", "pt-PT", "es", "es-MX", "de-CH");
    fc.assert(fc.property(fc.integer({ min: 0, max: 2e9 }), locales, written), { seed: 3 });
  });
});

describe("rules", () => {
  const guardOf = (...moves) => fill(askRule("never", "do that", refundClerk().context), [...moves, "Yes"])[0].guard;
  const theOrder = { result: ["orders.get"], same: "order_id" };

  test("a figure for an argument in cents is scaled exactly, unless the author says that it is already", () => {
    const start = ["Pay an invoice", /^Not over/];
    expect(guardOf(...start, "19.99", "More than 19.99").where).toEqual([
      { arg: "amount_cents", op: ">", value: 1999, scale: 100 },
    ]);
    expect(guardOf(...start, "1999", /^Wait/, "1999 or more").where).toEqual([
      { arg: "amount_cents", op: ">=", value: 1999 },
    ]);
    expect(guardOf("Pay a refund", /^Not over/, "5", /^Wait/, "Less than 5").where[0]).toMatchObject({ value: 500 });
  });

  test("only when the record says", () => {
    const moves = ["Pay a refund", /^Only when the record/, "Find an order", "Status", ["Delivered"]];
    const seen = [];
    const [rule] = fill(askRule("never", "x", refundClerk().context), [...moves.toSpliced(4, 0, ENTER), "Yes"], seen);
    expect(rule.guard.where).toEqual([{ ...theOrder, field: "status", op: "!=", value: "delivered" }]);
    const lookups = seen.find(({ title }) => title === "Where do you look that up?").options.map((it) => it.value);
    expect(lookups.sort()).toEqual(office.flatMap((tool) => (tool.outputSchema ? tool.name : [])).sort());
  });

  test("more than the record says is enforced", () => {
    const me = refundClerk();
    me.answer("never", "overpay", "Pay a refund", /^Not more than the record/, "Total", ENTER, "Yes");
    const history = [{ tool: "orders.get", args: { order_id: "7" }, result: { total: 40 } }];
    const verdict = (amount) =>
      whatIf(me.spec(), { tool: "payments.refund", args: { order_id: "7", amount, reason: "late" }, history }).verdict;
    expect([verdict(40), verdict(40.01)]).toEqual(["allow", "block"]);
  });

  test("a running total, and also a further condition", () => {
    const total = [/running total/, "Amount", "1,500.00", "More than 1500", "Within a day", ENTER];
    expect(
      guardOf("Pay a refund", ...total, /^And also/, /^Not when a detail is,/, "Reason", ["Late", "Other"]),
    ).toEqual({
      tools: ["payments.refund"],
      tally: { sum: "amount", over: 1500, within: "day" },
      where: [{ arg: "reason", op: "in", value: ["late", "other"] }],
    });
  });

  test("a value that is not something, and one that may be left out", () => {
    expect(guardOf("Send an email", /^Not when a detail is,/, "To", /not end with/, "@shop.example").where).toEqual([
      { arg: "to", op: "endsWith", value: "@shop.example", not: true },
    ]);
    const note = ["Close a request", /^Not when a detail is,/, "Note", /that contains/, "legal\npress"];
    expect(guardOf(...note, "The rule does not apply").where).toEqual([
      { arg: "note", op: "contains", value: ["legal", "press"], ifGiven: true },
    ]);
  });

  test("never without someone checking is an approval, and goes when its line does", () => {
    const me = refundClerk();
    const moves = ["Send an email", /without someone checking/, "Every time", "Rui", "Yes"];
    expect(me.answer("never", "write to anyone unchecked", ...moves)).toMatchObject({
      approvals: [{ approver: "Rui", guard: { tools: ["mail.send"] } }],
      never: [],
    });
    expect(me.answer("approvals", ENTER).approvals).toHaveLength(1);
    expect(me.answer("never", "nothing").approvals).toEqual([]);
  });
});

describe("changing an answer", () => {
  const REPEAT = [/^Some are repeated/, "request", /^1\./, /^3\./, ENTER];
  const SOMETIMES = [/only done sometimes/, /^3\./, "if the claim is fair", /^2\./];

  function fullClerk() {
    const me = refundClerk(...REPEAT, ...SOMETIMES, /someone else/, /^2\./, "Rui");
    const troubles = "The order is missing\nIf it was a gift, I skip ahead";
    me.answer(
      "exceptions",
      troubles,
      /^1\./,
      /^Stop/,
      "tell them",
      "Send an email",
      ENTER,
      /^2\./,
      /^Skip/,
      /^4\./,
      ENTER,
    );
    return me;
  }

  test("the repeat, a condition and a person's step are all stated, and survive an edit that changes nothing", () => {
    const me = fullClerk();
    const before = me.spec();
    expect(before.repeat).toMatchObject({
      each: "request",
      from: "find-the-order",
      through: "pay-the-refund",
      atMost: 50,
    });
    expect(before.steps[1]).toMatchObject({ by: "Rui", finds: [{ key: "the claim is fair", type: "boolean" }] });
    expect(before.steps[1].exceptions).toMatchObject([
      { when: "it was a gift", then: "skip", to: "email-the-customer" },
    ]);
    expect(before.steps[2].onlyIf).toEqual([{ fact: "the claim is fair", op: "=", value: true }]);
    me.answer("steps", ENTER, ENTER, ENTER);
    me.answer("exceptions", ENTER, ENTER);
    expect(me.spec()).toEqual(before);
  });

  test("a reworded step keeps its id and what hangs on it, and only new lines are asked about", () => {
    const me = fullClerk();
    const steps = "look up what they bought\njudge the claim\npay the refund\nclose it\nemail the customer";
    const job = me.answer("steps", steps, ENTER, "Find an order", "Close a request", ENTER);
    expect(job.steps[0]).toMatchObject({
      id: "find-the-order",
      exceptions: [{ then: "stop", reaches: ["mail.send"] }],
    });
    expect(job.steps.map((step) => step.id)).toContain("close-it");
    expect(me.spec().repeat.from).toBe("find-the-order");
  });

  test("an unchanged step can be given another tool", () => {
    const again = [/^Yes/, ["1. Find the order"], "Find an invoice"];
    const [step] = fullClerk().answer("steps", ENTER, ...again, ENTER).steps;
    expect(step).toMatchObject({ id: "find-the-order", reaches: ["invoices.get"], exceptions: [{ then: "stop" }] });
  });

  test("what hung on removed steps is asked about", () => {
    const me = fullClerk();
    const exceptions = ["At any step", /^1\./, "Try again"];
    const job = me.answer("steps", "pay the refund", ENTER, ...exceptions, /^Yes/, /^At none/, ENTER);
    expect(job.exceptions).toMatchObject([{ when: "the order is missing" }]);
    expect(job.steps).toMatchObject([{ onlyIf: [], exceptions: [{ when: "it was a gift", then: "retry" }] }]);
    expect(me.spec().repeat).toMatchObject({ from: "pay-the-refund", through: "pay-the-refund" });
  });

  test("prose is offered a sentence to a line, and a rule that a model found in it keeps its words", () => {
    const rule = { text: "promise a date", said: ["I never promise a date."] };
    const answers = { steps: "I find the order. I never promise a date. Then I pay 1.500 back.", never: "Nothing." };
    const me = clerk(office, "en", { job: { ...emptyJob(), never: [rule] }, answers });
    me.answer("steps", ENTER, "Find an order", "Pay a refund", ENTER);
    expect(me.seen[0].initial).toBe("I find the order.\nThen I pay 1.500 back.");
    me.answer("never", "be rude", /^None of these/, "Yes");
    expect(me.spec().never).toEqual([rule, { text: "be rude", said: ["be rude"] }]);
  });
});

test("with no tools, each question is one screen or two, and an empty “never” is put back", () => {
  const me = clerk([]);
  me.answer("reads", "- The order");
  me.answer("steps", "find it\npay it", ENTER);
  me.answer("approvals", ENTER);
  me.answer("never", ENTER, /^There is:/, "Never be rude.", "Yes");
  expect(me.spec()).toMatchObject({
    reads: [{ text: "the order" }],
    never: [{ text: "be rude" }],
    tools: [],
    answers: { approvals: "Nothing." },
  });
  expect(me.spec().reads[0].tool).toBeUndefined();
});

test("one clause can be placed as a step, an exception or the start", () => {
  const { context } = refundClerk();
  expect(fill(askStep("Find the order", context), [/^After 2/, "Find an invoice"])).toEqual({
    step: { id: "find-the-order-2", text: "find the order", reaches: ["invoices.get"], said: ["Find the order"] },
    after: "judge-the-claim",
  });
  const words = "if they shout, it goes to Rui";
  expect(fill(askException(words, context), [ENTER, "At any step", /^Hand it/, "Rui", ENTER])).toEqual({
    exception: { when: "they shout", then: "handover", to: "Rui", said: [words] },
  });
  expect(fill(askTrigger("When a form arrives.", context), [/arrives/, ENTER])).toMatchObject({
    text: "a form arrives",
  });
});

test("Enter takes no tool at random when none is like the words", () => {
  expect(clerk(office).answer("steps", "mull things over", ENTER, ENTER).steps[0].reaches).toEqual([]);
});

test("ranking folds accents and stems, and leaves no tool out", () => {
  const tools = [...office, { name: "x1", description: "Emite a cobrança", effect: "write", inputSchema: {} }];
  expect(rankTools(tools, "emitir cobrancas")[0].name).toBe("x1");
  expect(rankTools(tools, "refunding them")[0].name).toBe("payments.refund");
  expect(rankTools(tools, "zzz")).toEqual(tools);
});

test("whatever is picked, in any order of questions, the job is valid and accounts for every word", () => {
  const LINES = ["find the order", "2. Pay the refund.", "pay the refund twice", "it is late, so I stop", "tell Rui"];
  const TYPED = ["", "9", "3", "1.500", "9 17", "Rui"];
  const session = (language, questions, seed) => {
    const dice = fc.sample(fc.noBias(fc.nat()), { seed, numRuns: 997 });
    let rolls = 0;
    const one = (items) => items[dice[rolls++ % dice.length] % items.length];
    const some = (items) => items.filter(() => one([true, false]));
    const replyTo = (prompt) => {
      if (prompt.kind === "pick") return one([prompt.options[0], one(prompt.options)]).value;
      if (prompt.kind === "pickMany") return some(prompt.options).map((option) => option.value);
      return prompt.lines ? one([some(LINES), some(LINES).reverse()]).join("\n") : one(TYPED);
    };
    const me = clerk(office, language);
    const { context } = me;
    for (const question of questions) {
      const dialog = askPart(question, { title: question }, { ...context }, context.answers[question]);
      let state = dialog.next();
      while (!state.done) {
        const reply = replyTo(state.value);
        if (!state.value.check?.(reply)) state = dialog.next(reply);
      }
      const { answer, job } = state.value;
      Object.assign(context, { job, answers: { ...context.answers, [question]: answer } });
      const unplaced = unplacedClauses(me.spec(), { [question]: answer }, [me.say("nothing")]);
      expect(unplaced).toEqual([]);
    }
  };
  const questions = fc.array(fc.constantFrom(...QUESTIONS, "steps", "exceptions"), { minLength: 8, maxLength: 12 });
  fc.assert(fc.property(fc.constantFrom(...LANGUAGES), questions, fc.nat(), session), {
    seed: 7,
    numRuns: 40,
    endOnFailure: true,
  });
});

test("a line loses its opening capital, unless it starts a name", () => {
  const me = clerk([], "en", { answers: { steps: "look in Zendesk" } });
  const { reads } = me.answer("reads", "Purchase orders\nZendesk tickets\nVAT rates\nRoyal Mail prices");
  expect(reads.map(({ text }) => text)).toEqual([
    "purchase orders",
    "Zendesk tickets",
    "VAT rates",
    "Royal Mail prices",
  ]);
  expect(me.answer("closing", "Everyone is paid").closing.text).toBe("everyone is paid");
  expect(me.answer("closing", "When Maria is paid").closing.text).toBe("Maria is paid");
});

test("a condition keeps its statement", () => {
  const { steps } = refundClerk(/only done sometimes/, /Pay the refund/i, "Claim is fair", ENTER).spec();
  expect(steps[1].finds).toEqual([{ key: "claim is fair", type: "boolean", text: "claim is fair" }]);
});

test("a rule with a figure opens on the pattern for an amount", () => {
  const me = refundClerk();
  const highlighted = (words) => {
    const dialog = askRule("approvals", words, me.context);
    const tool = dialog.next().value.options.find(({ label }) => label === "Pay a refund");
    const { options, initial = "0" } = dialog.next(tool.value).value;
    return options.find(({ value }) => value === initial).label;
  };
  expect(highlighted("a refund above 250")).toBe(me.say("pattern.approvals.amount"));
  expect(highlighted("1. any refund")).toBe(me.say("pattern.approvals.always"));
});
