import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { damage } from "../bench/damage.ts";
import { recordedReply } from "../bench/replay-server.ts";
import { readLabelledInterviews } from "../src/authoring/labelled-interviews.ts";
import { QUESTIONS } from "../src/spec/answers.ts";
import { createTranslator } from "../src/translate/translator.ts";
import { ROOT, sandbox } from "./support/cli.ts";
import { INTERVIEWS, interview } from "./support/interviews.ts";
import { recordedServer } from "./support/recorded-server.ts";

function translating(folder, change = (_request, reply) => reply) {
  const [{ language, answers, catalogue }] = readLabelledInterviews(join(ROOT, folder));
  const requests = [];
  const complete = async (request) => {
    requests.push(request);
    return { text: change(request, recordedReply(request) ?? "{}"), usage: { inputTokens: 0, outputTokens: 0 } };
  };
  const translator = createTranslator({ model: { name: "recorded", complete } });
  const translate = (given = answers) => translator.translate({ language, timezone: "UTC", answers: given, catalogue });
  return { answers, requests, translate, passes: () => requests.splice(0).map((request) => request.pass) };
}

test("a job of four steps keeps the one that reaches nothing, and the exception on the first", async () => {
  const { path, labels } = interview("support-ticket-reply");
  const box = sandbox((await recordedServer()).env);
  const result = await box.run(["new", "--answers", path("answers.yaml"), "--tools", path("tools.json"), "--json"]);
  const { steps } = result.json().spec;
  expect(steps.map((step) => step.reaches)).toEqual([["crm.lookup"], ["kb.search"], [], ["crm.reply"]]);
  expect(steps[0].exceptions).toMatchObject([
    { then: "stop", said: [expect.stringContaining(labels.exceptions[0].quote)] },
  ]);
});

test("after the seventh answer only that answer is left to read, and the result is that of reading all at once", async () => {
  const { answers, translate, passes } = translating("interviews/hard-supplier-payment-run");
  for (let count = 1; count < QUESTIONS.length; count++) {
    await translate(Object.fromEntries(QUESTIONS.slice(0, count).map((question) => [question, answers[question]])));
  }
  expect(passes().slice(0, 3)).toEqual(["trigger", "steps", "exceptions"]);
  const typed = await translate();
  expect(new Set(passes())).toEqual(new Set(["rules"]));
  expect(typed).toEqual(await translating("interviews/hard-supplier-payment-run").translate());
});

test("changing the last answer asks nothing about the first six again", async () => {
  const { answers, translate, requests, passes } = translating("interviews/ecommerce-refunds");
  await translate();
  passes();
  await translate({ ...answers, never: "Nothing." });
  expect(requests.map((request) => request.prompt)).toEqual([expect.stringContaining("|Nothing.")]);
});

test("a schedule that a later answer corrects is read again", async () => {
  const { job } = await translating("interviews/hard-shift-cover").translate();
  expect(job.trigger.cron).toBe("30 6 * * *");
});

test("a guard on an argument that its tool lacks is not called enforced", async () => {
  const misplace = (_, reply) => reply.replace('"of":"public"', '"of":"email"');
  const { job } = await translating("interviews/support-ticket-reply", misplace).translate();
  expect(job.approvals).toEqual([]);
});

test("nulls and a tool's name in capitals are forgiven", async () => {
  const loosen = (_, reply) => reply.replace('"tools":["kb.search"]', '"by":null,"tools":["KB.Search"]');
  const { job } = await translating("interviews/support-ticket-reply", loosen).translate();
  expect(job.steps[1].reaches).toEqual(["kb.search"]);
});

test("every schema is within Anthropic's limits of 24 optional and 16 union fields", async () => {
  const { translate, requests } = translating("interviews/hard-shift-cover");
  await translate();
  for (const { schema } of requests) {
    const fields = (node) => {
      const { properties = {}, required = [], items, anyOf = [] } = schema.$defs?.[node.$ref?.split("/")[2]] ?? node;
      const own = Object.entries(properties).map(([key, { anyOf }]) => ({ anyOf, optional: !required.includes(key) }));
      return [...own, ...[...Object.values(properties), ...anyOf, ...(items ? [items] : [])].flatMap(fields)];
    };
    expect(fields(schema).filter((field) => field.optional).length).toBeLessThanOrEqual(24);
    expect(fields(schema).filter((field) => field.anyOf).length).toBeLessThanOrEqual(16);
  }
  expect(new Set(requests.map((request) => request.pass)).size).toBe(6);
});

describe.each(["bank-reconciliation", "overdue-invoice-chasing"])("with one fault in a reply for %s", (name) => {
  const [labelled] = readLabelledInterviews(join(INTERVIEWS, name));
  const serious = (results) => results.filter(({ kind }) => /^(drop|invent)|in digits$/.test(kind));

  test("whatever is dropped, invented or misnumbered becomes a follow-up", async () => {
    const results = serious(await damage(labelled));
    expect(results.length).toBeGreaterThan(30);
    expect(results.filter(({ outcome }) => outcome !== "a follow-up")).toEqual([]);
  });
});

test("a limit that the last answer corrects gives way, and its words are set aside", async () => {
  const { answers, translate } = translating("interviews/it-password-reset", (request, reply) => {
    if (!request.prompt.includes("|Actually,")) return reply;
    const at = (text, word) => Number(new RegExp(`(\\d+)\\|${word}`).exec(text)[1]);
    const [from, stale] = [at(request.prompt, "Actually"), at(request.shared, "signs")];
    const guards = [{ tools: ["directory_reset_password"] }];
    const rule = { kind: "approval", text: "any reset", approver: "the lead", guards, replaces: [[stale, stale]] };
    return JSON.stringify({ rules: [{ at: [[from, from + 4]], ...rule }] });
  });
  const { job, setAside } = await translate({ ...answers, never: "Actually, every reset needs approval." });
  expect(job.approvals).toMatchObject([{ text: "any reset", said: ["Actually, every reset needs approval"] }]);
  expect(setAside).toContain(answers.approvals);
});

test("a large catalogue is shown a page at a time, and later passes see only what was picked", async () => {
  const { answers, tools } = interview("it-password-reset");
  const filler = Array.from({ length: 1990 }, (_, index) => ({ ...tools[0], name: `other_${index}` }));
  const prompts = {};
  const complete = async ({ pass, prompt }) => {
    prompts[pass] = [...(prompts[pass] ?? []), prompt];
    return { text: JSON.stringify({ tools: ["directory_reset_password", "not_in_the_catalogue"] }) };
  };
  const input = { language: "en", timezone: "UTC", answers, catalogue: [...filler, ...tools] };
  await createTranslator({ model: { complete } }).translate(input);
  expect(prompts.shortlist).toHaveLength(10);
  expect(prompts.steps[0]).toMatch(/^# Tools\ndirectory_reset_password: .*\n\n#/);
});
