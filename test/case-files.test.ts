import JSZip from "jszip";
import { expect, test } from "vitest";
import { readCaseFile } from "../src/rehearsal/files/case-file.ts";
import { speaker } from "../src/wording/wording.ts";
import { sandbox } from "./support/cli.ts";

async function read(name, content, options = {}) {
  const { cases, badRows } = await readCaseFile(sandbox().write(name, content), options, speaker("en", "rehearsal"));
  return { inputs: cases.map((one) => one.input), badLines: badRows.map((row) => row.line) };
}

function workbook(sheets) {
  const zip = new JSZip();
  const each = (write) =>
    Object.keys(sheets)
      .map((name, at) => write(name, at + 1))
      .join("");
  const kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
  const listed = each((name, n) => `<sheet name="${name}" sheetId="${n}" r:id="r${n}"/>`);
  zip.file("xl/workbook.xml", `<workbook xmlns:r="${kind}"><sheets>${listed}</sheets></workbook>`);
  const links = each((_, n) => `<Relationship Id="r${n}" Type="${kind}/worksheet" Target="worksheets/sheet${n}.xml"/>`);
  zip.file("xl/_rels/workbook.xml.rels", `<Relationships>${links}</Relationships>`);
  const cell = (value, at) =>
    typeof value === "number"
      ? `<c r="${at}"><v>${value}</v></c>`
      : `<c r="${at}" t="inlineStr"><is><t>${value}</t></is></c>`;
  const row = (cells, at) =>
    `<row r="${at + 1}">${cells.map((value, n) => cell(value, "ABC"[n] + (at + 1))).join("")}</row>`;
  each((name, n) =>
    zip.file(
      `xl/worksheets/sheet${n}.xml`,
      `<worksheet><sheetData>${sheets[name].map(row).join("")}</sheetData></worksheet>`,
    ),
  );
  return zip.generateAsync({ type: "nodebuffer" });
}

const TWO = { inputs: ["id: 1\ntext: late, again", "id: 2\ntext: broken"], badLines: [] };

test.each([
  'id,text\n1,"late, again"\n2,broken',
  "\ufeffid;text\r\n1;late, again\r\n;\r\n2;broken\r\n",
  "```csv\nid;text\n-;$\n1;late, again\n2;broken\n```\n",
  "sep=|\nid|text\n1|late, again\n2|broken\n",
  "Tickets of May\n\nid\ttext\n1\tlate, again\nid\ttext\n2\tbroken\n",
  'id, text,\n1, "late, again",\n2, broken,\n',
])("reads a table saved as %j", async (text) => {
  expect(await read("cases.csv", text)).toEqual(TWO);
});

test("takes a comma in a plain list as a comma", async () => {
  expect((await read("cases.csv", "text\nlate, again\nbroken\nlost\n")).inputs).toEqual([
    "late, again",
    "broken",
    "lost",
  ]);
});

test("gives a bad row's line, and reads the rest", async () => {
  const text = 'id,text\n1,"two\nlines"\n2,"never closed\n3,"fine"\n4,too,wide\n5,a 5" nail\n6,last';
  expect(await read("cases.csv", text, { columns: ["TEXT"] })).toEqual({
    inputs: ["two\nlines", "fine", 'a 5" nail', "last"],
    badLines: [4, 6],
  });
});

test("reads whole cases and exported rows from JSONL", async () => {
  const deep = `{"a":${"[".repeat(99)}${"]".repeat(99)}}`;
  const lines = [
    '{"input":"one"}',
    "",
    '{"id":12345678901234567890,"text":"two"}',
    '{"input":',
    '{"input":"x","results":[{}]}',
    deep,
  ];
  expect(await read("cases.jsonl", lines.join("\n"))).toEqual({
    inputs: ["one", "id: 12345678901234567890\ntext: two"],
    badLines: [4, 5, 6],
  });
});

test("reads a workbook, and does not guess among its sheets", async () => {
  const May = [["Tickets"], ["id", "text"], [1, "late, again"], [2, "broken"]];
  expect(await read("cases.xlsx", await workbook({ Empty: [], May }))).toEqual(TWO);
  expect(await read("cases.xlsx", await workbook({ Notes: [["see May"]], May }))).toEqual(TWO);
  const both = await workbook({ June: May.slice(0, 3), May });
  await expect(read("cases.xlsx", both)).rejects.toThrow("June, May");
  expect(await read("cases.xlsx", both, { sheet: "may" })).toEqual(TWO);
});
