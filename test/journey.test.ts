import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { parse } from "yaml";
import { QUESTIONS } from "../src/spec/answers.ts";
import { speaker } from "../src/wording/wording.ts";
import { sandbox } from "./support/cli.ts";
import { SHOP_TOOLS } from "./support/interviewing.ts";
import { interview } from "./support/interviews.ts";
import { modelServer } from "./support/model-server.ts";
import { recordedServer } from "./support/recorded-server.ts";
import { REFUNDS_YAML } from "./support/refunds.ts";
import { openTerminal } from "./support/terminal.ts";

const support = interview("support-ticket-reply");
const say = speaker("pt", "interview");
const NEW = ["new", "--tools", support.path("tools.json")];

async function setUp() {
  const server = await recordedServer();
  return { server, box: sandbox({ ...server.env, LANG: "pt_BR.UTF-8" }) };
}

async function answer(terminal, questions) {
  for (const question of questions) {
    await terminal.waitForPrompt(say(`${question}.title`));
    terminal.paste(support.answers[question]);
    await terminal.press("enter");
  }
}

async function nameAndApprove(terminal) {
  await terminal.waitForPrompt(say("name.title"));
  await terminal.press("ctrl+u");
  terminal.type("Chamados\r");
  await terminal.waitForPrompt(say("checklist.title"));
  await terminal.press("enter");
  await terminal.waitForPrompt(say("readBack.title"));
  await terminal.choose(say("action.approve"));
  expect(await terminal.exitCode()).toBe(0);
}

function stored(box) {
  const root = join(box.home, "interviews");
  const files = existsSync(root) ? readdirSync(root).map((name) => join(root, name, "interview.json")) : [];
  return files.map((file) => readFileSync(file, "utf8")).join();
}

const draftOf = (box, agent = "chamados") => readFileSync(join(box.home, "agents", agent, "draft.yaml"), "utf8");

test("from the first question to an approved agent, which its recording makes again", async () => {
  const { box, server } = await setUp();
  const terminal = openTerminal(box, [...NEW, "--record", "session.yaml"]);
  await terminal.waitFor(/vão para relay.*127\.0\.0\.1.*1 de 7/);
  await answer(terminal, QUESTIONS.slice(0, 3));
  await terminal.waitFor(`${say("trigger.label")}: `);
  await terminal.press("escape");
  await terminal.waitForPrompt(say("steps.title"));
  await terminal.press("enter");
  await answer(terminal, QUESTIONS.slice(3));
  await nameAndApprove(terminal);
  await terminal.waitFor("sayback simulate chamados");

  const { steps } = parse(draftOf(box));
  expect(steps.map((step) => step.reaches)).toEqual(support.labels.steps.map((step) => step.reaches));
  expect(steps[0].exceptions).toMatchObject([{ then: "stop" }]);
  expect(server.unrecorded).toEqual([]);
  expect((await box.run(["list", "--json"])).json()).toMatchObject({
    agents: [{ state: "approved" }],
    unfinishedInterviews: 0,
  });

  const other = sandbox();
  expect((await other.run(["new", "--replay", join(box.dir, "session.yaml")])).code).toBe(0);
  expect(draftOf(other)).toBe(draftOf(box));
  expect((await other.run(["list", "--json"])).json().agents[0].state).toBe("draft");
});

test("after kill -9 and after Ctrl+C nothing is lost, and nothing is paid for twice", async () => {
  const { box, server } = await setUp();
  const first = openTerminal(box, NEW);
  await answer(first, QUESTIONS.slice(0, 3));
  await first.waitFor(`${say("trigger.label")}: `);
  first.type(support.answers.exceptions.slice(0, 20));
  await vi.waitFor(() => expect(stored(box)).toContain(support.answers.exceptions.slice(0, 20)), 10_000);
  const paid = server.calls.map((call) => call.input);
  first.kill();
  await first.exitCode();

  const second = openTerminal(box);
  await second.choose("3 de 7");
  await second.waitForPrompt(support.answers.exceptions.slice(0, 20));
  second.type(support.answers.exceptions.slice(20, 40));
  await second.waitForPrompt(support.answers.exceptions.slice(0, 40));

  const rival = openTerminal(box);
  await rival.choose("3 de 7");
  await rival.waitFor("aberta em outro terminal");
  expect(await rival.exitCode()).toBe(2);

  await second.press("ctrl+c");
  expect(await second.exitCode()).toBe(130);
  await second.waitFor("Para continuar: sayback");

  const third = openTerminal(box);
  await third.choose("3 de 7");
  await third.waitForPrompt(support.answers.exceptions.slice(0, 40));
  third.paste(support.answers.exceptions.slice(40));
  await third.press("enter");
  await answer(third, QUESTIONS.slice(4));
  await nameAndApprove(third);
  expect(parse(draftOf(box)).answers).toEqual(support.answers);
  expect(server.calls.filter((call) => paid.includes(call.input))).toHaveLength(paid.length);
});

test("a draft that a failing model left open is finished at the terminal", async () => {
  const { box } = await setUp();
  const { url } = await modelServer(() => ({ status: 401 }));
  const made = await box.run([...NEW, "--answers", support.path("answers.yaml"), "--base-url", url, "--json"]);
  expect(made.code).toBe(3);
  const terminal = openTerminal(box, ["approve", made.json().agent]);
  await terminal.choose(say("trouble.retry"));
  await terminal.waitForPrompt(say("checklist.title"));
  await terminal.choose(say("checklist.accept"));
  await terminal.choose(say("action.keep"));
  expect(await terminal.exitCode()).toBe(0);
  expect((await box.run(["list", "--json"])).json().agents).toMatchObject([{ state: "draft", open: 0 }]);
});

test("a hand-written file is edited by form, across a kill, and keeps its step ids", async () => {
  const box = sandbox();
  const file = box.write("mine.yaml", REFUNDS_YAML);
  const first = openTerminal(box, ["edit", file, "--tools", SHOP_TOOLS]);
  await first.choose("What are the steps?");
  await first.waitForPrompt("refund the order");
  first.type("\rclose the request\r\r");
  await first.waitForPrompt("go over any");
  first.kill();
  await first.exitCode();

  const second = openTerminal(box);
  await second.choose("Resume Refund requests");
  await second.choose("they stay as they are");
  await second.waitForPrompt("close the request");
  await second.choose(/clos/i);
  await second.choose("that is all");
  await second.waitForPrompt("Before I say it back");
  const { steps, never } = parse(readFileSync(file, "utf8"));
  expect(steps.map((step) => step.id)).toEqual(["list", "find-order", "judge", "refund", "close-the-request"]);
  expect(never).toEqual(parse(REFUNDS_YAML).never);
});

test("leaving at the first question leaves nothing behind", async () => {
  const box = sandbox();
  const terminal = openTerminal(box);
  await terminal.waitFor("1 of 7");
  await terminal.press("ctrl+c");
  expect(await terminal.exitCode()).toBe(130);
  expect(existsSync(box.home)).toBe(false);
});

test("closing the terminal ends the process, and keeps what was answered", async () => {
  const box = sandbox();
  const terminal = openTerminal(box);
  await terminal.choose("When I ask for it");
  await terminal.choose("Go on without");
  await vi.waitFor(() => expect(stored(box)).toContain("When I ask for it"), 10_000);
  terminal.hangUp();
  await terminal.exitCode();
  await openTerminal(box).waitFor("unfinished interview");
});

test("an empty list does not ask for a second Enter, which would answer the next question", async () => {
  const terminal = openTerminal(sandbox());
  await terminal.choose("When I ask for it");
  await terminal.choose("Go on without");
  await terminal.waitForPrompt("Enter continue");
  expect(terminal.prompt()).not.toContain("twice");
  terminal.type("the order");
  await terminal.waitForPrompt("Enter twice continue");
});
