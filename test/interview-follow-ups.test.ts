import { describe, expect, test } from "vitest";
import { parseSpec, specToYaml } from "../src/spec/file.ts";
import { ANSWERS, answered, DELETE, FIND, JOB, LARGE, MISSING, over, PAY } from "./support/interviewing.ts";

const more = (question, words) => ({ [question]: `${ANSWERS[question]} ${words}` });
const never = (guard) => ({ never: [{ ...DELETE, guard }] });

/** The decision leaves a valid specification, and outlives an edit of every other answer. */
async function expectSettled(author) {
  expect(author.state()).toBe("readBack");
  const { answers: _, ...before } = parseSpec(specToYaml(author.spec()), "draft");
  for (const question of Object.keys(ANSWERS)) {
    await author.change(question, author.spec().answers[question].replace(/\.$/, "!"));
    expect(author.state(), `after changing ${question}`).toBe("readBack");
    expect(author.spec()).toMatchObject(before);
  }
}

test("a job with nothing amiss goes straight to the read-back", async () => {
  const author = await answered();
  expect(author.open()).toEqual([]);
  expect(author.spec()).toMatchObject(JOB);
  await author.choose("approve");
  expect(author.state()).toBe("approved");
});

describe("a clause that landed nowhere", () => {
  test("is put back, and can become a step", async () => {
    const author = await answered({}, more("steps", "Afterwards I close the request."));
    expect(author.open()).toEqual([{ question: expect.any(String), said: ["Afterwards I close the request"] }]);
    await author.choose("A step", "After 2", "close");
    expect(author.spec().steps[2]).toMatchObject({
      reaches: ["requests.close"],
      said: ["Afterwards I close the request"],
    });
    await expectSettled(author);
  });

  test("several are one question, with the rules ticked", async () => {
    const author = await answered(
      {},
      { ...more("trigger", "Lovely weather today."), ...more("never", "Do not gossip.") },
    );
    expect(author.open()).toHaveLength(1);
    expect(author.view().prompt.initial).toEqual(["1"]);
    await author.reply(["1"]);
    await author.choose("never happen", "instruction");
    if (author.state() === "followUp") await author.choose("Yes");
    expect(author.spec().never.at(-1)).toEqual({ text: expect.stringMatching(/gossip/), said: ["Do not gossip"] });
    expect(author.context().interview.draft.setAside).toEqual(["Lovely weather today"]);
    await expectSettled(author);
  });
});

describe("an exception with no step", () => {
  test("is given one", async () => {
    const author = await answered({ steps: [FIND, PAY], unanchored: [MISSING] });
    expect(author.open()).toEqual([{ question: expect.stringContaining("which step"), said: MISSING.said }]);
    await author.choose("pay the refund");
    expect(author.spec().steps[1].exceptions).toEqual([MISSING]);
    await expectSettled(author);
  });

  test("a skip is also asked where to", async () => {
    const author = await answered({ steps: [FIND, PAY], unanchored: [{ ...MISSING, then: "skip" }] });
    await author.choose("find the order", "pay the refund");
    expect(author.spec().steps[0].exceptions).toEqual([{ ...MISSING, then: "skip", to: "pay" }]);
    await expectSettled(author);
  });

  test("is asked about when an edit takes its step away", async () => {
    const author = await answered();
    await author.change("steps", "I pay the refund.");
    expect(author.open()[0].said).toEqual(MISSING.said);
    await author.choose("any step");
    expect(author.spec().exceptions).toEqual([MISSING]);
  });
});

describe("a tool that a rule forbids outright", () => {
  test("can be taken from the step", async () => {
    const steps = [JOB.steps[0], { ...PAY, reaches: ["payments.refund", "customers.delete"] }];
    const author = await answered({ steps });
    expect(author.open()[0].said).toEqual([...DELETE.said, ...PAY.said]);
    expect(author.title()).not.toContain("customers.delete");
    await author.choose("The rule");
    expect(author.spec().steps[1].reaches).toEqual(["payments.refund"]);
    await expectSettled(author);
  });

  test("in an exception, can become an approval while the rule's other tools stay forbidden", async () => {
    const steps = [{ ...FIND, exceptions: [{ ...MISSING, reaches: ["mail.send"] }] }, PAY];
    const author = await answered({ steps, ...never({ tools: ["customers.delete", "mail.send"] }) });
    await author.choose("person approves", "the manager");
    expect(author.spec().never).toEqual([DELETE]);
    expect(author.spec().approvals[1]).toMatchObject({ approver: "the manager", guard: { tools: ["mail.send"] } });
    await expectSettled(author);
  });
});

describe("a rule that needs something no step does", () => {
  const result = (tool) => ({ tools: ["payments.refund"], where: [{ result: [tool], op: "=", value: "no" }] });

  test("an earlier call", async () => {
    const author = await answered(never({ tools: ["payments.refund"], before: { any: ["customers.find"] } }));
    await author.choose("part of a step", "find the order");
    expect(author.spec().steps[0].reaches).toEqual(["orders.get", "customers.find"]);
    await expectSettled(author);
  });

  test("a write's result, but not a read's, which is open anyway", async () => {
    expect((await answered(never(result("customers.find")))).open()).toEqual([]);
    expect((await answered(never(result("mail.send")))).open()[0].question).toContain("no step uses");
  });

  test("an approval on a tool that nothing reaches", async () => {
    const author = await answered({ approvals: [{ ...LARGE, guard: { tools: ["mail.send"] } }] });
    await author.choose("instruction");
    expect(author.spec().approvals[0].guard).toBeUndefined();
    await expectSettled(author);
  });
});

describe("nobody to go to", () => {
  test("a hand-over and an approval are one follow-up, and a rule's guards share the answer", async () => {
    const unsigned = { ...LARGE, approver: undefined };
    const steps = [{ ...FIND, exceptions: [{ ...MISSING, then: "handover" }] }, PAY];
    const author = await answered({ steps, approvals: [unsigned, { ...unsigned, guard: { tools: ["orders.get"] } }] });
    expect(author.open().map(({ said }) => said)).toEqual([[...MISSING.said, ...LARGE.said]]);
    await author.reply("the front desk");
    await author.choose("front desk");
    expect(author.spec().steps[0].exceptions[0].to).toBe("the front desk");
    expect(author.spec().approvals.map((rule) => rule.approver)).toEqual(["the front desk", "the front desk"]);
    await expectSettled(author);
  });

  test("words added to a settled rule are read again", async () => {
    const script = { approvals: [{ ...LARGE, approver: undefined }] };
    const author = await answered(script);
    await author.choose("colleague");
    await author.reply("Rui");
    script.approvals = [{ ...LARGE, approver: "accounts", said: ["Above 250 goes to the manager of accounts"] }];
    await author.change("approvals", "Above 250 goes to the manager of accounts.");
    expect(author.spec().approvals).toEqual(script.approvals);
  });

  test("going back takes the decision back", async () => {
    const author = await answered({ approvals: [{ ...LARGE, approver: undefined }] });
    await author.choose("colleague");
    await author.reply("Rui");
    await author.send({ type: "back" });
    expect(author.title()).toContain("who decides");
  });
});

describe("a condition on a fact that no earlier step finds", () => {
  const steps = [JOB.steps[0], { ...PAY, onlyIf: [{ fact: "damaged", op: "=", value: true }] }];

  test("is given a step that finds it", async () => {
    const author = await answered({ steps });
    await author.choose("find the order");
    expect(author.spec().steps[0].finds).toEqual([{ key: "damaged", type: "boolean" }]);
    await expectSettled(author);
  });

  test("or is dropped", async () => {
    const author = await answered({ steps });
    await author.choose("always");
    expect(author.spec().steps[1].onlyIf).toBeUndefined();
    await expectSettled(author);
  });
});

test("a limit that is not the author's figure is put back to them", async () => {
  const author = await answered({ approvals: [{ ...LARGE, guard: over(2500) }] });
  expect(author.title()).toMatch(/Above 250.*2,500/);
  await author.choose("Yes");
  await expectSettled(author);
});

test("with no answer to the never question there is no read-back to approve", async () => {
  const author = await answered({}, { never: "" });
  await author.send({ type: "approve" });
  expect(author.state()).toBe("followUp");
  await author.choose("Answer it now");
  await author.reply(ANSWERS.never);
  expect(author.state()).toBe("readBack");
});

describe("the checklist", () => {
  const script = {
    reads: [{ text: "the order", said: ["The order itself"] }],
    steps: [{ ...JOB.steps[0], reaches: [] }, PAY],
    approvals: [{ ...LARGE, said: ["Large ones go to the manager"] }],
    never: [{ ...DELETE, guard: undefined }],
    setAside: ["Lovely weather today"],
  };
  const answers = { approvals: "Large ones go to the manager.", ...more("trigger", "Lovely weather today.") };

  test("is one question, and one yes accepts it", async () => {
    const author = await answered(script, answers);
    const said = [DELETE, script.approvals[0], FIND, script.reads[0]].flatMap((element) => element.said);
    expect(author.open().map((open) => open.said)).toEqual([[...said, "Lovely weather today"]]);
    await author.choose("Yes");
    await expectSettled(author);
  });

  test("any line can be corrected, and the rest are still to accept", async () => {
    const author = await answered(script, answers);
    await author.choose("Correct one", "find the order", "A person", "the manager");
    await author.choose("Correct one", "Lovely weather", "How I know");
    expect(author.spec().steps[0].by).toBe("the manager");
    expect(author.spec().closing.said).toContain("Lovely weather today");
    expect(author.open()[0].said).toHaveLength(3);
  });
});
