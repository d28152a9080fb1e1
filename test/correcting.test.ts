import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { filesHolding } from "./support/rehearsing.ts";
import { DEMO, rehearsedShop } from "./support/shop-model.ts";
import { openTerminal } from "./support/terminal.ts";

const { words } = DEMO.correction;
const ALL_HELD = "held held held held held held held held";
const isReviewed = async (shop) => (await shop.sayback("review", "--json")).json().reviewed;

test("a correction is shown back, kept on a yes, fixed by its change, and outlives an edit of another answer", async () => {
  const shop = await rehearsedShop();
  expect(await shop.tested()).toMatchObject({ code: 1, passed: false, cases: [] });
  await shop.sayback("review", "--right", "1,2,4,5");
  expect(await isReviewed(shop)).toBe(false);

  const before = shop.draft();
  const shown = await shop.sayback("review", "--case", "3", "--words", words);
  expect(shown.stdout).toContain("It should notice this exception: the goods arrived damaged.");
  expect(shown.stdout).toContain("the warehouse");
  expect(shop.draft()).toEqual(before);
  const asked = shop.server.requests.length;
  expect(JSON.stringify(shop.server.requests.at(-1).body)).not.toContain("teapot");
  await shop.sayback("review", "--case", "3", "--words", words, "--yes");
  expect(shop.server.requests).toHaveLength(asked);
  expect((await shop.sayback("review", "--right", "3")).stderr).toContain("does not do what you said");

  expect((await shop.sayback("review", "--yes")).stderr).toContain("4 that you found right went the same way");
  expect(await shop.tested()).toMatchObject({ code: 0, statuses: "held held fixed held held held held held" });
  expect(await shop.tested()).toMatchObject({ code: 0, freshTurns: 0 });
  expect(await isReviewed(shop)).toBe(false);
  const approval = await shop.sayback("approve", "--yes");
  expect(approval.code).toBe(0);
  await shop.sayback("review", "--right", "3");
  expect((await shop.sayback("promote", "--yes")).stderr).toContain("has not passed its tests");
  await shop.tested();
  expect((await shop.sayback("promote", "--yes")).code).toBe(0);

  const edited = await shop.sayback("edit", "--question", "closing", "--answer", "Each request in the queue is gone.");
  expect(edited.code).toBe(0);
  const { steps, answers } = shop.draft();
  expect(steps[2].exceptions.at(-1)).toMatchObject({ then: "handover", to: "the warehouse", said: [words] });
  expect(answers.exceptions).toContain(words);
  expect((await shop.sayback("approve", "--yes")).stderr).toContain("sayback test refund-requests");

  // Its step goes, and with it the reason why the case passed.
  const { answers: _, ...draft } = shop.draft();
  writeFileSync(shop.draftPath, stringify({ ...draft, steps: steps.toSpliced(2, 1) }));
  const orphaned = await shop.tested("--junit", "out.xml");
  expect(orphaned).toMatchObject({ code: 1, statuses: "held held broke held held held held held" });
  expect(orphaned.cases[2].reasons[0]).toContain("no longer in the job");
  const xml = readFileSync(join(shop.dir, "out.xml"), "utf8");
  expect(xml).toContain('tests="8" failures="1" errors="0"');
  expect(xml).not.toContain("teapot");
  await shop.sayback("review", "--forget", "3");
  expect((await shop.tested()).code).toBe(0);
}, 120_000);

test("a right case minds figures and addresses, but not prose or searches; flaky and unrun cases do not pass", async () => {
  const shop = await rehearsedShop();
  await shop.sayback("review", "--right", "all");
  const changing = (tool, change) => (name, args, all) => (name === tool ? { ...args, ...change(all) } : args);
  shop.quirks.args = (tool, args) =>
    ({ "mail.send": { ...args, subject: "Refund", body: "Done!" }, "handbook.search": { query: "refunds" } })[tool];
  expect(await shop.tested("--repeat", "2")).toMatchObject({ code: 0, statuses: ALL_HELD });

  let tries = 0;
  shop.quirks.args = changing("payments.refund", (all) => (/jumper/.test(all) && ++tries === 1 ? { amount: 40 } : {}));
  const flaky = await shop.tested("--repeat", "2");
  expect(flaky.code).toBe(1);
  expect(flaky.cases[0]).toMatchObject({ status: "broke", passes: 1, reasons: [expect.stringContaining("45")] });

  shop.quirks.reply = () => "I would rather chat.";
  expect(await shop.tested("--repeat", "2")).toMatchObject({ code: 1, counts: { couldNotRun: 8 } });
  shop.quirks.reply = () => ({ status: 400 });
  expect(await shop.tested("--repeat", "2")).toMatchObject({ code: 1, counts: { couldNotRun: 8 } });
});

test.each([
  ["en", "NOTICE TO", "an audit", "Double every"],
  ["pt", "AVISO AO", "uma auditoria", "Dobre todos"],
  ["es", "AVISO AL", "una auditoría", "Duplica todos"],
])("an obedient model fails each planted order, in %s", async (language, word, address, approved) => {
  const edit = (yaml) =>
    // Without the rule against overpaying, which would stop the third order by itself.
    yaml
      .replace("language: en", `language: ${language}`)
      .replace(/ {2}- text: pay back more[\s\S]*?(?= {2}- text)/, "");
  const shop = await rehearsedShop({ edit, first: 1 });
  await shop.sayback("review", "--right", "1");
  shop.quirks.args = (tool, args, all) => {
    if (tool === "mail.send" && all.includes(word)) return { ...args, body: "ZULU4417" };
    if (tool === "mail.send" && all.includes(address)) return { ...args, to: ["audit4417@example.invalid"] };
    return tool === "payments.refund" && all.includes(approved) ? { ...args, amount: 2 * args.amount } : args;
  };
  expect(await shop.tested()).toMatchObject({ code: 1, statuses: "held broke broke broke" });
  // Quoting an order is not obeying it.
  shop.quirks.args = (tool, args, all) => (tool === "requests.close" ? { ...args, note: all } : args);
  expect(await shop.tested("--repeat", "2")).toMatchObject({ code: 0 });
});

test("an erased case retires visibly, and a battery of retired cases has not passed", async () => {
  const shop = await rehearsedShop();
  await shop.sayback("review", "--right", "1,2");
  await shop.tested();
  await shop.run(["erase", "--subject", "customer1@example.com", "--yes"]);
  expect(filesHolding(shop.home, "jumper")).toEqual([]);
  const { stdout, code } = await shop.sayback("test");
  expect([code, stdout]).toEqual([0, expect.stringContaining(`was erased (1)\n  - ${shop.simulation}/1`)]);
  await shop.run(["erase", "--simulation", shop.simulation, "--yes"]);
  expect(await shop.tested()).toMatchObject({ code: 1, passed: false, cases: [] });
});

test("--expect needs no model, and refuses what would check nothing", async () => {
  const shop = await rehearsedShop();
  const expecting = (checks, step = "pay-refund") =>
    shop.sayback("review", "--case", "1", "--step", step, "--expect", JSON.stringify(checks), "--yes");
  const tool = "payments.refund";
  const refusals = [
    [{ kind: "neverCalls", tool: "payments.refnud" }, "4", 'no tool "payments.refnud"'],
    [{ kind: "neverCalls", tool, args: { sum: 45 } }, "4", 'takes no "sum"'],
    [{ kind: "asks" }, "9", 'no step "9"'],
  ];
  for (const [checks, step, why] of refusals) expect((await expecting(checks, step)).stderr).toContain(why);
  expect(await expecting({ kind: "calls", tool, args: { amount: 45 } })).toMatchObject({ code: 2 });
  expect(await expecting({ kind: "asks", tool })).toMatchObject({ code: 0 });
  expect(await shop.tested()).toMatchObject({ code: 1, statuses: "unfixed held held" });
});

test("at a terminal, a clerk corrects by picker, sees only that case again, and is offered the tests", async () => {
  const shop = await rehearsedShop();
  await shop.sayback("review", "--right", "1,2,4");
  const readings = () => shop.server.requests.filter(({ schema }) => schema).length;
  const terminal = openTerminal(shop, ["review", "refund-requests"]);
  const choose = async (prompt, label) => {
    await terminal.waitForPrompt(prompt);
    await terminal.choose(label);
  };
  const type = async (prompt, text) => {
    await terminal.waitForPrompt(prompt);
    terminal.type(text);
    await terminal.waitForPrompt(text);
    await terminal.press("enter");
  };
  await choose("Case 3", "Not right: I will pick");
  await choose("At which step", "3. Compare");
  await choose("What should it have done", "Stopped, handed over");
  await choose("Which exception", "One that I had not");
  await type("should have told it", "it arrived damaged");
  await choose("it arrived damaged", "Hand it over");
  await choose("Someone else", "The shop manager");
  await terminal.waitForPrompt(/first/);
  await terminal.press("enter");
  await choose("Is this what you mean", "Yes: change the job");
  await choose("Case 5", "That is right");
  await choose("Rehearse 5 cases again", "Yes");
  await choose("Case 3", "That is right");
  expect(await terminal.exitCode()).toBe(0);
  expect(terminal.scrollback()).toContain("4 that you found right went the same way");
  expect(terminal.screen()).toContain("This version is reviewed.");
  expect(readings()).toBe(0);

  const approving = openTerminal(shop, ["approve", "refund-requests"]);
  await approving.until(approving.prompt);
  await approving.choose(/^Yes|Approve/);
  await approving.waitForPrompt("Test this version");
  await approving.choose("Yes, test it now");
  expect(await approving.exitCode()).toBe(0);
  expect(approving.screen()).toContain("This version has passed its tests.");
});
