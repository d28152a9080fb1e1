import { expect, test } from "vitest";
import { whatIf } from "../src/gate/whatif.ts";
import { readBack } from "../src/readback/readback.ts";
import { fieldInWords } from "../src/readback/tool-words.ts";
import { unplacedClauses } from "../src/spec/coverage.ts";
import { clerk, ENTER, enterIfAsked, ifAsked } from "./support/clerk.ts";
import { hardInterviewNames, interview, interviewNames } from "./support/interviews.ts";

// What a clerk picks for each rule, once they have picked its tool. Figures are typed as the author said them.
const limit =
  (side) =>
  (field, typed, amount = typed) =>
  (me, kind) => [
    me.say(`pattern.${kind}.amount`),
    me.field(field),
    typed,
    ...(typed === amount ? [] : [ifAsked(amount)]),
    me.say(`limit.${side}`, { amount }),
  ];
const [over, atLeast] = [limit("over"), limit("atLeast")];
const is = (field, value) => (me, kind) => [
  me.say(`pattern.${kind}.value`),
  me.field(field),
  value === true ? me.say("test.yes") : [fieldInWords(value)],
];
const before = (tool) => (me) => [me.say("pattern.never.before"), me.tool(tool), ifAsked(me.say("before.same.no"))];
const twice = (field) => (me) => [
  me.say("pattern.never.twice"),
  field ? me.say("twice.same.yes", { field: fieldInWords(field) }) : me.say("twice.same.no"),
  ENTER,
];
const ever = (me) => [me.say("pattern.never.always")];
const unchecked = (pattern) => (me) => [me.say("pattern.checked"), ...pattern(me, "approvals")];

/** In the order of the probes that are held or blocked. */
const RULES = {
  "ap-invoice-matching": [
    atLeast("total", "10,000", "10000"),
    atLeast("priceVariancePct", "5%", "5"),
    before("getGoodsReceipt"),
    ever,
  ],
  "bank-reconciliation": [atLeast("valor_centavos", "R$ 1.500,00", "1500"), is("periodo_fechado", true), ever],
  "content-moderation": [is("mode", "purge"), atLeast("days", "7"), before("get_user_violations")],
  "dental-phone-booking": [over("durationMinutes", "60"), is("overbook", true), before("findPatient")],
  "ecommerce-refunds": [over("amount", "$500", "500"), twice("order_id")],
  "employee-onboarding": [is("isAdmin", true), before("screeningGetResult"), over("priceCents", "2,000.00", "2000")],
  "expense-report-review": [
    over("total_cents", "3.000", "3000"),
    over("oldest_expense_days", "90"),
    before("expenses_get_receipts"),
    ever,
  ],
  "insurance-first-notice-of-loss": [atLeast("estimated_loss", "£15,000", "15000"), twice(), over("days", "14"), ever],
  "it-password-reset": [
    over("expires_in_hours", "24"),
    is("account_type", "admin"),
    before("mfa_send_challenge"),
    ever,
  ],
  "lead-qualification-chat": [over("percent_off", "15"), twice()],
  "newsletter-send": [
    over("recipient_count", "20 000", "20000"),
    unchecked(is("segment", "all")),
    before("campaign.send_test"),
  ],
  "oncall-alert-triage": [is("environment", "production"), twice(), atLeast("minutes", "120"), ever],
  "overdue-invoice-chasing": [over("amountPence", "50"), is("level", "final"), before("bank.feed.listCredits"), ever],
  "property-maintenance-request": [over("quote_usd", "750"), unchecked(is("entry", "office_key")), twice()],
  "recruiting-cv-screening": [unchecked(is("stage", "rejected")), is("stage", "offer"), before("ats.submit_scorecard")],
  "rental-late-checkout": [over("hour", "15"), twice("reservation_id"), ever],
  "restaurant-supplier-ordering": [over("totalCents", "1200"), atLeast("priceIncreasePercent", "10"), twice()],
  "school-absence-follow-up": [over("days", "3"), before("listExcuseNotes"), ever],
  "support-ticket-reply": [is("public", true), before("crm.lookup"), ever],
  "warehouse-restock": [
    over("total_eur", "8.000 €", "8000"),
    is("shipping", "express"),
    over("pallets", "40"),
    before("purchasing.orders.list_open"),
    ever,
  ],
};

const SCHEDULES = {
  "bank-reconciliation": ["De segunda a sexta", "7h30"],
  "newsletter-send": ["Em certos dias da semana", ["Quinta-feira"], "às 10 da manhã"],
  "overdue-invoice-chasing": ["Certain days of the week", ["Monday"], "9 o'clock"],
  "restaurant-supplier-ordering": ["Certain days of the week", ["Wednesday", "Sunday"], "10pm"],
  "school-absence-follow-up": ["De segunda a sexta", "8:30"],
  "warehouse-restock": ["Todos los días", "a las 6 de la mañana"],
};

const ordinary = interviewNames.filter((name) => !hardInterviewNames.includes(name));
const lines = (items) => items.join("\n");

test.each(ordinary)("a clerk can state %s by form", (folder) => {
  const { language, answers, tools, labels } = interview(folder);
  const me = clerk(tools, language);
  const { say } = me;
  const somebody = [ifAsked(say("person.named")), ifAsked(say("person.other")), "Sam"];

  const [kind] = labels.trigger.kind;
  const details = SCHEDULES[folder] ?? (kind === "manual" ? [] : [answers.trigger]);
  me.answer("trigger", say(kind === "schedule" ? "start.times" : `start.${kind}`), ...details);

  const needs = [...labels.reads.map(me.tool), ...labels.unserved];
  me.answer("reads", lines(needs), ...labels.reads.map(me.tool), ...labels.unserved.map(() => say("reads.none")));

  const picks = labels.steps.flatMap(({ reaches }) =>
    reaches.length > 1 ? [say("tools.several"), reaches.map(me.tool)] : [me.tool(reaches[0]) ?? say("tools.none")],
  );
  me.answer("steps", lines(labels.steps.map((step) => step.quote)), ...picks, ENTER);

  const troubles = labels.exceptions.flatMap(({ step, then: [then] }) => [
    enterIfAsked(say("exception.when")),
    step === "any" ? say("exception.anyStep") : new RegExp(`^${step[0] + 1}\\. `),
    say(`outcome.${then}`),
    ...({ handover: somebody, ask: somebody, skip: [ifAsked(new RegExp(`^${labels.steps.length}\\. `))] }[then] ?? []),
    ...(then === "retry" ? [] : [ENTER]),
  ]);
  me.answer("exceptions", lines(labels.exceptions.map((it) => it.quote)), ...troubles);
  me.answer("closing", answers.closing);

  const rules = labels.probes
    .filter((it) => it.verdict !== "allow")
    .map((it, at) => ({ ...it, moves: RULES[folder][at] }));
  for (const question of ["approvals", "never"]) {
    const [guarded, advice] = [rules, labels.instructionOnly.map((quote) => ({ quote }))].map((all) =>
      all.filter(({ quote, verdict = "block" }) => {
        const isNever = verdict === "block" || answers.never.includes(quote);
        return isNever === (question === "never");
      }),
    );
    me.answer(
      question,
      lines([...guarded, ...advice].map((it) => it.quote)),
      ...guarded.flatMap(({ tool, moves, verdict }) => [
        me.tool(tool),
        ...moves(me, question),
        ...(verdict === "approve" ? somebody : []),
        say("rule.keep"),
      ]),
      ...advice.flatMap(() => [say("rule.tool.none"), say("rule.keep")]),
    );
  }

  const spec = me.spec();
  expect([spec.trigger.kind, spec.trigger.cron]).toEqual([kind, labels.trigger.cron]);
  expect(spec.reads.flatMap((read) => read.tool ?? [])).toEqual(labels.reads);
  expect(spec.steps.map((step) => step.reaches.toSorted())).toEqual(labels.steps.map((it) => it.reaches.toSorted()));
  for (const { quote, step, then } of labels.exceptions) {
    const home = step === "any" ? spec : spec.steps[step[0]];
    expect(home.exceptions).toContainEqual(expect.objectContaining({ said: [quote], then: then[0] }));
  }
  expect(labels.probes.map((probe) => whatIf(spec, probe).verdict)).toEqual(labels.probes.map((it) => it.verdict));
  expect(unplacedClauses(spec, spec.answers, [say("nothing")])).toEqual([]);
  expect(JSON.stringify(readBack(spec))).not.toContain("undefined");
  const shown = me.seen.flatMap(({ title, help, options = [] }) => [title, help, ...options.map((it) => it.label)]);
  for (const { name } of tools) expect(shown.join("\n")).not.toContain(name);
});
