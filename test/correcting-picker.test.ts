import { expect, test } from "vitest";
import { situationOf } from "../src/authoring/opening.ts";
import { pickCorrection } from "../src/correcting/picker.ts";
import { shownBack } from "../src/correcting/showing.ts";
import { specOf } from "../src/interview/draft.ts";
import { parseSpec, specToYaml } from "../src/spec/file.ts";
import { REFUNDS_YAML } from "./support/refunds.ts";
import { refunding } from "./support/rehearsing.ts";
import { play, succeeds } from "./support/runs.ts";

const spec = parseSpec(REFUNDS_YAML, "refunds.yaml");
const tool = "payments.refund";

/** Each reply is typed text, a pattern for an option's label, or a list of ticked values. */
async function corrected(id, replies) {
  const { state } = await play(spec, refunding(20), { tool: () => succeeds({ total: 900, status: "delivered" }) });
  const seen = { spec, case: { input: "A1" }, result: { events: state.events } };
  const context = { language: "en", timezone: "UTC", catalogue: spec.tools, job: spec, answers: {} };
  const dialog = pickCorrection(
    seen,
    spec.steps.find((step) => step.id === id),
    context,
  );
  let next = dialog.next();
  for (const reply of replies) {
    const option = reply instanceof RegExp && next.value.options?.find(({ label }) => reply.test(label));
    expect(option, `${reply} in ${JSON.stringify(next.value)}`).toBeDefined();
    next = dialog.next(option ? option.value : reply);
  }
  expect(next.done, JSON.stringify(next.value)).toBe(true);
  const { correction, changed, changes } = shownBack(seen, situationOf(spec), next.value);
  const after = changed && parseSpec(specToYaml(specOf(changed)), "draft.yaml");
  return { checks: correction?.expectations, changes: changes.map(({ text }) => text), after };
}

test("asking first becomes an approval, or a question where the step changes nothing", async () => {
  const held = await corrected("refund", [/Asked/, "every refund", /refund/i, /Every time/, /Finance/, /./]);
  expect(held.checks).toEqual([{ kind: "asks", tool }]);
  expect(held.after.approvals.at(-1)).toMatchObject({ approver: "finance", guard: { tools: [tool] } });
  const asked = await corrected("judge", [/Asked/, "it is a gift", /Finance/]);
  expect(asked.checks).toEqual([{ kind: "asks" }]);
  expect(asked.after.steps[2].exceptions).toMatchObject([{ when: "it is a gift", then: "ask", to: "finance" }]);
});

test("a call can be ruled out with or without a change to the job", async () => {
  expect(await corrected("refund", [/Not done/, ""])).toEqual({ checks: [{ kind: "neverCalls", tool }], changes: [] });
  const ruled = await corrected("refund", [/by a rule/, "refund anything", /refund/i, /./, /./]);
  expect(ruled.checks).toEqual([{ kind: "blocked", tool }]);
  expect(ruled.after.never.at(-1).guard).toEqual({ tools: [tool] });
});

test("other details reword the step, and an order becomes a rule", async () => {
  const more = await corrected("refund", [/something more/, /refund/i, ["amount"], "25", "refund it with the postage"]);
  expect(more.checks).toEqual([{ kind: "calls", tool, args: { amount: 25 } }]);
  expect(more.changes).toEqual([expect.stringContaining("with the postage")]);
  const ordered = await corrected("refund", [/else first/, /mail/i]);
  expect(ordered.checks).toEqual([{ kind: "order", first: "mail.send", tool }]);
  expect(ordered.after.never.at(-1).guard).toEqual({ tools: [tool], before: { any: ["mail.send"] } });
});
