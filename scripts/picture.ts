// Draws the README's picture from the built program, in a real pseudo-terminal. Run it with `npm run picture`.
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parse } from "yaml";
import { speaker } from "../src/wording/wording.ts";
import { openTerminal } from "../test/support/terminal.ts";
import { drawScreen, svgOf } from "./screen-svg.ts";

const [output = "docs/session.svg"] = process.argv.slice(2);
const SIZE = { columns: 60, rows: 24 };
const EXAMPLE = resolve("examples/refund-requests");
const answers = parse(readFileSync(join(EXAMPLE, "answers.yaml"), "utf8"));
const say = speaker("en", "interview");

const dir = mkdtempSync(join(tmpdir(), "sayback-picture-"));
const box = { dir, env: { LANG: "C.UTF-8", TZ: "Europe/London", HOME: dir } };
const options = { ...SIZE, atEnd: (end: () => void) => process.on("exit", end) };
process.on("exit", () => rmSync(dir, { recursive: true, force: true }));

// The questions never wait for the model, so one that never replies is enough.
const model = createServer(() => {});
await once(model.listen(0, "127.0.0.1"), "listening");
const address = `http://127.0.0.1:${(model.address() as AddressInfo).port}/v1`;
const flags = ["--provider", "openai", "--model", "local", "--base-url", address];
const interview = openTerminal(box, ["new", "--tools", join(EXAMPLE, "tools.json"), ...flags], options);
for (const question of ["trigger", "reads", "steps", "exceptions", "approvals"] as const) {
  await interview.waitForPrompt(say(`${question}.title`));
  interview.paste(answers[question]);
  await interview.waitForPrompt(answers[question].slice(-20));
  if (question !== "approvals") await interview.press("enter");
}

const approval = openTerminal(box, ["approve", join(EXAMPLE, "agent.yaml")], options);
await approval.choose(say("checklist.accept"));
await approval.waitForPrompt(say("readBack.title"));
const rules = speaker("en", "readback")("approvals.heading");
while (!approval.prompt().split("\n").slice(0, 4).join().includes(rules)) {
  const before = approval.screen();
  await approval.press("down");
  await approval.until(() => approval.screen() !== before, "the page to scroll");
}

const screens = {
  "You answer in your own words": drawScreen(interview.emulator),
  "Sayback says the job back": drawScreen(approval.emulator),
};
writeFileSync(output, svgOf(screens, SIZE));
process.exit();
