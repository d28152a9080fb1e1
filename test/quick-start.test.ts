import JSZip from "jszip";
import { describe, expect, test } from "vitest";
import { opening } from "../src/interview/question.ts";
import { QUESTIONS } from "../src/spec/answers.ts";
import { readDocument } from "../src/starts/document.ts";
import { TEMPLATES, templateOf } from "../src/starts/templates.ts";
import { sandbox } from "./support/cli.ts";
import { modelServer } from "./support/model-server.ts";
import { openTerminal } from "./support/terminal.ts";

const SENTENCES = [
  "Lost keys",
  "A guest reports a lost key.",
  "Ask Dr. Okoro for the <room> log, e.g. on paper.",
  "Staff must never:",
  "lend the master key",
  "Fee | 12.50",
];
const MARKDOWN =
  "# Lost keys\n\nA guest reports a **lost** key. Ask Dr. Okoro\nfor the <room> log, e.g. on paper.\n\nStaff must never:\n\n1. lend the master key\n\n| Fee | 12.50 |\n|--|--|\n";
const TEXT = `${SENTENCES[0]}\r\n${SENTENCES[1]} ${SENTENCES[2]}\r\n\r\n${SENTENCES[3]}\r\n • ${SENTENCES[4]}\r\n${SENTENCES[5]}`;
const NONE = Object.fromEntries(QUESTIONS.map((question) => [question, []]));

function word(body) {
  const xml = `<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:body>${body}</w:body></w:document>`;
  return new JSZip().file("word/document.xml", xml).generateAsync({ type: "nodebuffer", compression: "DEFLATE" });
}

async function withSorter(sort) {
  const server = await modelServer((request) =>
    request.system.startsWith("You sort") ? sort(request) : { text: "{}" },
  );
  return sandbox({ SAYBACK_PROVIDER: "openai", SAYBACK_MODEL: "scripted", SAYBACK_BASE_URL: server.url });
}

describe("new --from", () => {
  test("finds the same sentences in text, Markdown and Word", async () => {
    const box = sandbox();
    const paragraph = (text) => `<w:p><w:r><w:t>${text.replace("<", "&lt;")}</w:t></w:r></w:p>`;
    const table = `<w:tbl><w:tr><w:tc>${paragraph("Fee")}</w:tc><w:tc>${paragraph("12.50")}</w:tc></w:tr></w:tbl>`;
    const docx = await word(SENTENCES.slice(0, -1).map(paragraph).join("") + table);
    for (const file of [box.write("a.txt", TEXT), box.write("a.md", MARKDOWN), box.write("a.DOCX", docx)]) {
      expect((await readDocument(file, "en")).map(({ text }) => text)).toEqual(SENTENCES);
    }
  });

  test("copies the sentences that the model points at, with their lead-ins, and lists the rest", async () => {
    const box = await withSorter(() => ({ json: { ...NONE, trigger: [2, 99], steps: [3, 5, "made up"], never: [5] } }));
    const { spec, document } = (await box.run(["new", "--from", box.write("a.md", MARKDOWN), "--json"])).json();
    expect(spec).toMatchObject({
      name: "Lost keys",
      answers: { trigger: SENTENCES[1], steps: SENTENCES[2], never: "Staff must never:\nlend the master key" },
    });
    expect(document.unplaced).toEqual([SENTENCES[0], SENTENCES[5]]);
  });

  test("sorts a long document in pages", async () => {
    const box = await withSorter(() => ({ json: { ...NONE, steps: [1] } }));
    const lines = Array.from({ length: 320 }, (_, index) => `Open locker ${index}.`);
    const { document } = (await box.run(["new", "--from", box.write("a.txt", lines.join("\n")), "--json"])).json();
    expect([document.placed.steps, document.unplaced.length]).toEqual([[lines[0], lines[150], lines[300]], 317]);
  });

  test.each([
    ["a.pdf", async () => "%PDF", /cannot read the kind of file/],
    ["a.docx", async () => "not an archive", /could not be opened as a Word document/],
    ["a.docx", () => word(" ".repeat(21 * 1024 * 1024)), /too long/],
    ["a.md", async () => "---\n", /no sentences/],
    ["a.txt", async () => "Go on. ".repeat(20_000), /too long/],
    ["a.txt", async () => TEXT, /needs a terminal/],
  ])("explains what is wrong with %s", async (name, content, message) => {
    const box = sandbox();
    const { code, stderr } = await box.run(["new", "--from", box.write(name, await content())]);
    expect([code, stderr]).toEqual([2, expect.stringMatching(message)]);
  });

  test("with no model, the author places the sentences and sees what is left", async () => {
    const box = sandbox();
    const terminal = openTerminal(box, ["new", "--from", box.write("a.md", MARKDOWN)]);
    await terminal.waitForPrompt("When does this start?");
    await terminal.tick("A guest reports");
    await terminal.press("enter");
    for (const question of QUESTIONS.slice(1)) {
      await terminal.waitForPrompt(opening(question, "en").title);
      await terminal.waitForPrompt("None of these");
      await terminal.choose("None of these");
    }
    await terminal.waitForPrompt("5 of the 6 sentences are in no answer");
    await terminal.choose("Go on without them");
    await terminal.waitForPrompt("A guest reports a lost key");
  });
});

describe("new --template", () => {
  test("fills each answer in for the author to send or change, and still does after a stop", async () => {
    const box = await withSorter(() => ({}));
    const first = openTerminal(box, ["new", "--template", "--tools", box.write("t.json", [])]);
    await first.waitForPrompt("most like your job");
    await first.choose("Reconciliation");
    await first.waitForPrompt("Every weekday at 8");
    first.paste(" Sharp.");
    await first.waitForPrompt("Sharp.");
    await first.press("enter");
    await first.waitForPrompt("lines on the bank statement");
    first.type("\x03");
    expect(await first.exitCode()).toBe(130);
    const second = openTerminal(box);
    await second.waitForPrompt("Resume");
    await second.choose("Resume");
    await second.waitForPrompt("lines on the bank statement");
    expect(second.scrollback()).toContain("in the morning. Sharp.");
  });

  test("works with no terminal, by a name in any language", async () => {
    const box = sandbox();
    const { spec } = (await box.run(["new", "--template", "conciliacao", "--language", "es", "--json"])).json();
    expect(spec).toMatchObject(templateOf("reconciliation", "es"));
    expect((await box.run(["new", "--template", "other"])).stderr).toContain(TEMPLATES.join(", "));
  });
});
