import { describe, expect, test } from "vitest";
import { defaultName } from "../src/interview/draft.ts";
import { exampleTools } from "../src/interview/example-tools.ts";
import { parseSpec, specToYaml } from "../src/spec/file.ts";
import { ANSWERS, answered, FIND, JOB, PAY, sitting } from "./support/interviewing.ts";

const RULE = "Never pay on the last day of the month";
const failing = (...parts) => ({ failing: { parts, kind: "refused" } });
const aside = (author) => author.open().at(-1)?.said ?? [];

describe("words that the form writes over are not lost", () => {
  test("a rule given with the start, even if the start is picked twice", async () => {
    const author = await answered(failing("trigger"), { trigger: `${ANSWERS.trigger} ${RULE}.` });
    await author.choose("form for “Start”", "When I ask");
    expect(aside(author)).toContain(RULE);
    await author.send({ type: "change" });
    author.context().interview.form = true;
    await author.choose("When does this start", "When I ask");
    expect(aside(author)).toContain(RULE);
    await author.choose("Correct one", RULE, "must never", "None of these", "Yes");
    expect(parseSpec(specToYaml(author.spec()), "draft").never).toContainEqual(
      expect.objectContaining({ said: [RULE] }),
    );
  });

  test("a line taken out of a list, but not the lines that stay", async () => {
    const author = await answered(failing("reads"), { reads: `${ANSWERS.reads} ${RULE}.` });
    await author.choose("form for");
    await author.reply("the order itself");
    await author.choose("Find an order");
    expect(aside(author)).toEqual([RULE]);
  });

  test("words that landed nowhere, when the start is kept as it is", async () => {
    const author = await answered({}, { trigger: `${ANSWERS.trigger} ${RULE}.` });
    author.context().interview.form = true;
    await author.send({ type: "change", question: "trigger" });
    await author.reply("0");
    expect(author.spec().trigger).toEqual(JOB.trigger);
    expect(aside(author)).toEqual([RULE]);
  });
});

describe("a need whose tool no step reaches", () => {
  const script = { reads: [{ ...JOB.reads[0], tool: "customers.get" }] };

  test("is listed, and can be given to a step", async () => {
    const author = await answered(script);
    expect(author.open()).toEqual([{ question: expect.stringContaining("no step looks up"), said: JOB.reads[0].said }]);
    await author.choose("Correct one", "the order", "1.");
    expect(author.spec().steps[0].reaches).toEqual(["orders.get", "customers.get"]);
    expect(author.state()).toBe("readBack");
  });

  test("or left to come with the case", async () => {
    const author = await answered(script);
    await author.choose("Correct one", "the order", "In none");
    expect(author.spec().reads[0].tool).toBeUndefined();
    expect(author.state()).toBe("readBack");
  });
});

test("interjections share a line, which a figure never joins", async () => {
  const setAside = ["Oh", "Well now", "Maybe 10", "That is about it"];
  const author = await answered({ setAside }, { closing: `${ANSWERS.closing} ${setAside.join(". ")}.` });
  const [{ question, said }] = author.open();
  expect(question.split("\n").filter((line) => line.startsWith("•"))).toEqual([
    "• “Maybe 10”",
    "• “That is about it”",
    "• “Oh”, “Well now”",
  ]);
  expect(said).toEqual(setAside);
});

test("the suggested name is a whole phrase", async () => {
  const text = "pay the refund to the card that was used";
  const author = await answered({ steps: [FIND, { ...PAY, text }] });
  expect(defaultName(author.context())).toBe("Pay the refund to the card that was used");
});

test.each(["pt", "es"])("the example tools are offered in %s, every word of them", async (language) => {
  const words = (tools) => JSON.stringify(tools).match(/"(title|description)":"[^"]*"/g);
  const english = words(exampleTools("en"));
  const author = await sitting({}, { language }, { catalogue: undefined });
  await author.reply(ANSWERS.trigger);
  await author.reply("tools.example");
  const offered = words(author.context().catalogue);
  expect(offered).toHaveLength(english.length);
  expect(offered.filter((text) => english.includes(text))).toEqual([]);
});

test.each([
  ["approvals", "Above 500 goes to the manager.", "a large refund"],
  ["never", "Never be rude.", "delete a customer"],
  ["reads", "The handbook.", "the order"],
  ["exceptions", "If it is late I stop.", "it is missing"],
])("when a changed %s answer falls to the form, what the old one made can be taken out", async (part, answer, old) => {
  const script = {};
  const author = await answered(script);
  Object.assign(script, failing(part));
  await author.change(part, answer);
  await author.choose("form for");
  expect(author.view().prompt.initial.split("\n")).toEqual([old, answer]);
  await author.reply("nothing");
  const spec = author.spec();
  expect([...spec[part], ...(part === "exceptions" ? (spec.steps[0].exceptions ?? []) : [])]).toEqual([]);
});
