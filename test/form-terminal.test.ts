import { expect, test } from "vitest";
import { sandbox } from "./support/cli.ts";
import { openTerminal } from "./support/terminal.ts";

test("a newcomer finishes a four-step job by form, approves it, and it is held to their rules", async () => {
  const box = sandbox();
  const terminal = openTerminal(box, ["new", "--form"]);
  const pick = async (question, label) => {
    await terminal.waitForPrompt(question);
    await terminal.choose(label);
  };
  const write = async (question, ...lines) => {
    await terminal.waitForPrompt(question);
    for (const line of lines) {
      terminal.type(line);
      await terminal.waitForPrompt(line);
      const before = terminal.screen() + terminal.cursor().row;
      await terminal.press("enter");
      await terminal.until(() => terminal.screen() + terminal.cursor().row !== before, "Enter to be taken");
    }
  };
  const list = (question, ...lines) => write(question, ...lines, "");

  await pick("When does this start?", "At set times");
  await pick("On which days?", "Monday to Friday");
  await write("At what time?", "8.30am");
  await pick("No tools are connected yet", "Try the example tools");

  await list("What do you need to know", "their order");
  await pick("Where do you find “their order”?", "Find an order");

  await list("What are the steps?", "look up their order", "judge the claim", "refund them", "email them");
  await pick("“look up their order”", "Find an order");
  await pick("“judge the claim”", "Nothing here");
  await pick("“refund them”", "Pay a refund");
  await pick("“email them”", "Send an email");
  await pick("Is there more to how these steps go?", "No: each one once");

  await list("What usually goes wrong", "there is no such order");
  await pick("At which step", "1. Look up their order");
  await pick("What do you do then?", "Stop");
  await write("Is there anything you send or do first?", "");

  await list("What would you not decide", "a big refund");
  await pick("Which action", "Pay a refund");
  await pick("When does someone have to agree?", "Over (or under) an amount");
  await write("At what figure", "1.500,00");
  await pick("The rule applies when", "More than 1500");
  await write("Who has to agree?", "my boss");
  await pick("Have I got this rule right?", "Yes");

  await write("How do you know you are done?", "they have their email");

  await list("What must never happen?", "refund an order twice");
  await pick("Which action", "Pay a refund");
  await pick("Which kind of rule is it?", "Not twice");
  await pick("What makes it a second time?", "order ID");
  await pick("Over what stretch", "For all time");
  await pick("Have I got this rule right?", "Yes");

  await write("What shall we call this agent?", "");
  await pick("is all of this as it should be?", "Yes, go on");
  await terminal.waitForPrompt("every weekday at 8:30");
  await terminal.press("end");
  await terminal.choose("Yes, approve it");
  expect(await terminal.exitCode()).toBe(0);
  expect(terminal.screen()).toContain("is approved");
  expect(terminal.scrollback()).not.toMatch(/payments\.refund|orders\.get|order_id|\* \*/);

  const [, agent] = /sayback read (\S+)/.exec(terminal.screen());
  const verdict = async (amount, ...rest) => {
    const args = JSON.stringify({ order_id: "7", amount, reason: "late" });
    return (await box.run(["whatif", agent, "payments.refund", "--args", args, "--json", ...rest])).json().verdict;
  };
  const verdicts = [verdict(1500), verdict(1500.01), verdict(5, "--after", "payments.refund")];
  expect(await Promise.all(verdicts)).toEqual(["allow", "approve", "block"]);
}, 60_000);
