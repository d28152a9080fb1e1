import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { adopt } from "../src/interview/adopt.ts";
import { lastingChoices, playChoices, untilAsking } from "../src/interview/drive.ts";
import { openQuestions } from "../src/interview/report.ts";
import { QUESTIONS } from "../src/spec/answers.ts";
import { parseSpec, specToYaml } from "../src/spec/file.ts";
import {
  ANSWERS,
  answered,
  catalogue,
  DELETE,
  FIND,
  JOB,
  LARGE,
  MISSING,
  over,
  PAY,
  sitting,
} from "./support/interviewing.ts";

const asStored = (value) => JSON.parse(JSON.stringify(value));

describe("the seven questions", () => {
  test("open on the first, saying where the answers go, and end by asking for a name", async () => {
    const author = await sitting({}, {}, { readAhead: true });
    expect(author.view()).toMatchObject({
      progress: { at: 1, of: 7 },
      notice: expect.stringContaining("example.test"),
    });
    for (const question of QUESTIONS) await author.reply(ANSWERS[question]);
    await author.reply(author.view().prompt.initial);
    expect(author.state()).toBe("readBack");
    expect(author.spec()).toMatchObject({ name: "Pay the refund", answers: ANSWERS });
  });

  test("each answer is read while the next is typed", async () => {
    const author = await sitting({}, {}, { readAhead: true });
    for (const question of QUESTIONS.slice(0, 3)) await author.reply(ANSWERS[question]);
    await vi.waitFor(() => expect(author.view().understood).toContain("Steps: find the order → pay the refund"));
    expect(author.translator.inputs.map(({ answers }) => Object.keys(answers).length)).toEqual([1, 2, 3]);
  });

  test("going back keeps what was answered and what was being typed", async () => {
    const author = await sitting();
    await author.reply(ANSWERS.trigger);
    await author.send({ type: "typing", text: "The ord" });
    await author.send({ type: "back" });
    expect(author.view()).toMatchObject({ canGoBack: false, prompt: { initial: ANSWERS.trigger } });
    await author.reply(ANSWERS.trigger);
    expect(author.view().prompt.initial).toBe("The ord");
  });

  test("with no catalogue, the example is offered after the first", async () => {
    const author = await sitting({}, {}, { catalogue: undefined });
    await author.reply(ANSWERS.trigger);
    await author.choose("example tools");
    expect(author.context().catalogue.map((tool) => tool.name)).toContain("orders.get");
    expect(author.view().progress.at).toBe(2);
  });

  test("what is settled can be read while the last passes run", async () => {
    const script = {};
    const author = await answered(script);
    script.held = new Promise(() => {});
    await author.send({ type: "change", question: "never" });
    author.actor.send({ type: "reply", value: "Never sulk." });
    await vi.waitFor(() => expect(JSON.stringify(author.view().prompt.passages)).toContain("find the order"));
    expect(author.view().prompt.kind).toBe("wait");
  });
});

describe("a pass that fails", () => {
  test("says why, and can be tried again", async () => {
    const script = { failing: { parts: ["approvals", "never"], kind: "timeout" } };
    const author = await answered(script);
    expect(author.view().prompt.help).toContain("example.test");
    expect(author.open()).toEqual([{ question: expect.any(String), said: [...LARGE.said, ...DELETE.said] }]);
    script.failing = undefined;
    await author.choose("again");
    expect(author.spec()).toMatchObject({ ...JOB, answers: ANSWERS });
  });

  test("can be made up for by the form, which a later retry leaves alone", async () => {
    const script = { failing: { parts: ["closing", "never"], kind: "refused" } };
    const author = await answered(script);
    await author.choose("form for “Finish”");
    expect(author.view().prompt.initial).toBe(ANSWERS.closing);
    await author.reply("the customer is paid");
    script.failing = undefined;
    await author.choose("again");
    expect(author.open()).toMatchObject([{ said: ["The money has gone out"] }]);
    await author.choose("go on");
    expect(author.spec()).toMatchObject({ closing: { text: "the customer is paid" }, never: [DELETE] });
  });

  test("is heard of early if the model is down, when the form can take over", async () => {
    const author = await sitting({ failing: { parts: ["trigger"], kind: "unauthorised" } }, {}, { readAhead: true });
    await author.reply(ANSWERS.trigger);
    await vi.waitFor(() => expect(author.view().notice).toContain("saved"));
    await author.reply(ANSWERS.reads);
    await author.choose("form");
    expect(author.view()).toMatchObject({ progress: { at: 1 }, prompt: { kind: "pick" } });
    expect(author.context().interview.answers).toEqual({ trigger: ANSWERS.trigger, reads: ANSWERS.reads });
  });
});

describe("changing an answer", () => {
  test("keeps the rest even if the model would now read it otherwise", async () => {
    const script = {};
    const author = await answered(script);
    const smaller = { ...LARGE, guard: over(90), said: ["Above 90 goes to the manager"] };
    Object.assign(script, {
      approvals: [smaller],
      steps: [{ ...PAY, id: "other" }],
      never: [{ ...DELETE, guard: undefined }],
    });
    await author.change("approvals", "Above 90 goes to the manager.");
    expect(author.spec()).toMatchObject({ ...JOB, approvals: [smaller] });
  });

  test("holds a tool that it brings in to the rules already given", async () => {
    const script = {};
    const author = await answered(script);
    const guard = { tools: ["invoices.pay"], where: [{ arg: "amount_cents", op: ">", value: 25000, scale: 100 }] };
    script.steps = [JOB.steps[0], { ...PAY, reaches: ["invoices.pay"], said: ["I pay it as an invoice"] }];
    script.approvals = [{ ...LARGE, guard }];
    await author.change("steps", "I find the order. I pay it as an invoice.");
    expect(author.spec().approvals).toContainEqual({ ...LARGE, guard });
    expect(author.state()).toBe("checklist");
  });

  test.each([
    ["with no answers", {}, []],
    ["with a rule added beside its answer", { answers: ANSWERS }, [{ text: "sulk" }]],
  ])("of a hand-written specification %s", async (_, head, kept) => {
    const written = { format: 1, name: "Mine", steps: [{ id: "own-id", text: "pay", reaches: PAY.reaches }], ...head };
    const spec = parseSpec(JSON.stringify({ ...written, never: [{ text: "sulk" }], tools: catalogue }), "mine");
    const shout = { text: "shout", said: ["Never shout"] };
    const author = await sitting({ never: [shout] }, adopt(spec, "UTC"));
    await author.change("never", "Never shout.");
    expect(author.spec()).toMatchObject({ steps: spec.steps, approvals: [], never: [...kept, shout] });
    expect(author.translator.inputs[0].earlierSteps).toEqual(spec.steps);
  });

  test("lets a later answer correct an earlier one, and take the correction back", async () => {
    const script = {};
    const author = await answered(script);
    const corrected = { ...LARGE, guard: over(40), said: [...LARGE.said, "Make that limit 40"] };
    script.approvals = [corrected];
    await author.change("closing", `${ANSWERS.closing} Make that limit 40.`);
    expect(author.spec().approvals).toEqual([corrected]);
    script.approvals = [LARGE];
    await author.change("closing", ANSWERS.closing);
    expect(author.spec().approvals).toEqual([LARGE]);
  });
});

describe("any sequence of events", () => {
  const SCRIPTS = [
    {},
    { steps: [FIND, { ...PAY, reaches: ["customers.delete"] }], unanchored: [{ ...MISSING, then: "skip" }] },
    { approvals: [{ ...LARGE, approver: undefined, guard: over(9) }], never: [], reads: [] },
    { steps: [{ ...PAY, onlyIf: [{ fact: "late", op: "=", value: true }] }], setAside: FIND.said },
    { failing: { parts: ["steps", "exceptions"], kind: "invalid" } },
    { failing: { parts: ["never"], kind: "unreachable" } },
  ];
  const moves = fc.array(
    fc.record({
      kind: fc.constantFrom(...Array(14).fill("answer"), "junk", "back", "typing", "approve", "die"),
      choice: fc.constantFrom(0, 0, 0, 0, 1, 1, 2, 3, 5),
      text: fc.constantFrom("9am", "12", "the owner", "", "a\u001b[31m b", "café 🙂\nsecond line"),
    }),
    { minLength: 40, maxLength: 70 },
  );

  function replyTo({ prompt, progress }, { choice, text }, inWords) {
    if (prompt.kind === "text") return inWords && choice < 3 ? ANSWERS[QUESTIONS[progress.at - 1]] : text;
    const { value } = (prompt.options ?? prompt.actions).at(choice) ?? {};
    return prompt.kind === "pickMany" ? [value] : (value ?? "");
  }

  test("keeps the order, loses no answer and never approves with a question open", async () => {
    const reached = new Set();
    const run = async (script, form, sequence) => {
      let author = await sitting(script, { form });
      let furthest = 0;
      for (const move of sequence) {
        const view = author.view();
        if (!view) break;
        const before = author.context().interview;
        const asked = author.state() === "question" ? before.asking[0] : undefined;
        const inWords = asked && !before.form && !before.formInstead;
        const value = replyTo(view, move, inWords);
        if (move.kind === "die") {
          author = await sitting(script, asStored(before));
          expect(asStored(author.view().prompt)).toEqual(asStored(view.prompt));
        } else if (move.kind === "answer") await author.reply(value);
        else if (move.kind === "junk") await author.reply(["no such option"]);
        else await author.send({ type: move.kind, text: move.text });
        await untilAsking(author.actor);

        const { interview } = author.context();
        reached.add(author.state());
        const at = author.view()?.progress?.at ?? 0;
        expect(at).toBeLessThanOrEqual(interview.name === undefined ? furthest + 2 : 7);
        furthest = Math.max(furthest, at - 1);
        expect(Object.keys(interview.answers)).toEqual(QUESTIONS.slice(0, Object.keys(interview.answers).length));
        if (interview.name !== undefined) expect(Object.keys(interview.answers)).toEqual(QUESTIONS);
        for (const question of Object.keys(before.answers)) {
          if (question !== asked || move.kind !== "answer")
            expect(interview.answers[question]).toBe(before.answers[question]);
        }
        if (inWords && move.kind === "answer" && value === ANSWERS[asked]) expect(interview.answers[asked]).toBe(value);
        if (interview.name !== undefined) parseSpec(specToYaml(author.spec()), "draft");
        if (author.state() === "approved") expect(openQuestions(author.context())).toEqual([]);
      }
    };
    await fc.assert(fc.asyncProperty(fc.constantFrom(...SCRIPTS), fc.constantFrom(false, false, true), moves, run), {
      seed: 7,
      numRuns: 60,
    });
    expect([...reached]).toEqual(expect.arrayContaining(["trouble", "followUp", "checklist", "changing", "approved"]));
  });

  test("gives the same specification when its choices are played again", async () => {
    const run = async (script, form, sequence) => {
      const author = await sitting(script, { form });
      for (const move of sequence) {
        const view = author.view();
        if (!view) break;
        const inWords = !form && author.state() === "question" && !author.context().interview.formInstead;
        await author.send(
          move.kind === "back" ? { type: "back" } : { type: "reply", value: replyTo(view, move, inWords) },
        );
      }
      const again = await sitting(script, { form });
      await playChoices(again.actor, asStored(lastingChoices(author.context().choices)));
      expect(specToYaml(again.spec())).toBe(specToYaml(author.spec()));
    };
    await fc.assert(fc.asyncProperty(fc.constantFrom(...SCRIPTS), fc.boolean(), moves, run), {
      seed: 11,
      numRuns: 25,
    });
  });
});
