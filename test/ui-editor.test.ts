import fc from "fast-check";
import stringWidth from "string-width";
import { expect, test } from "vitest";
import { edit, editorWith, positionOf } from "../src/ui/editor.ts";
import { drawFrame } from "../src/ui/frame.ts";
import { textOf } from "../src/ui/lines.ts";
import { ALL_NARROW } from "../src/ui/narrow.ts";
import { Screen } from "../src/ui/screen.ts";
import { rowsOf, rowText } from "../src/ui/wrap.ts";

const SEEDED = { seed: 7, numRuns: 200 };
const piece = fc.constantFrom("a", "word", "unbreakablewords", " ", " ", "\n", "e\u0301", "箱", "👩‍👩‍👧", "🇧🇷", "ç");
const text = fc.array(piece, { maxLength: 60, size: "max" }).map((pieces) => pieces.join(""));
const moves = ["left", "right", "up", "down", "home", "end", "wordLeft", "wordRight", "pageUp", "pageDown"];
const cuts = ["backspace", "delete", "cutWordLeft", "cutWordRight", "cutToStart", "cutToEnd", "undo"];
const keyNames = fc.array(fc.constantFrom(...moves, ...cuts), { maxLength: 30, size: "max" });
const boundaries = (whole) => [...[...new Intl.Segmenter().segment(whole)].map(({ index }) => index), whole.length];

test("every character that is measured by its length alone is one column wide", () => {
  const all = Array.from({ length: 0x3000 }, (_, code) => String.fromCharCode(code));
  expect(new Set(all.filter((each) => ALL_NARROW.test(each)).map((each) => stringWidth(each)))).toEqual(new Set([1]));
});

test("wrapping loses no character and overfills no row", () => {
  const property = fc.property(text, fc.integer({ min: 2, max: 30 }), (whole, width) => {
    const rows = rowsOf(whole, width).map((row) => rowText(whole, row));
    expect(rows.join("").replace(/\s/g, "")).toBe(whole.replace(/\s/g, ""));
    for (const row of rows) expect(stringWidth(row)).toBeLessThanOrEqual(width);
  });
  fc.assert(property, SEEDED);
});

test("the cursor never lands inside a character", () => {
  const property = fc.property(text, keyNames, (whole, keys) => {
    let editor = editorWith(whole);
    for (const key of keys) {
      editor = edit(editor, key, 10);
      expect(boundaries(editor.text)).toContain(editor.cursor);
    }
  });
  fc.assert(property, SEEDED);
});

test("Up and Down cross wrapped rows and keep their column past a short one", () => {
  const start = editorWith("one two three four\nab\nfive six");
  const placeAfter = (...keys) => {
    const editor = keys.reduce((state, key) => edit(state, key, 10), start);
    return Object.values(positionOf(editor, rowsOf(editor.text, 10)));
  };
  expect(placeAfter("up")).toEqual([2, 2]);
  expect(placeAfter("up", "up")).toEqual([1, 8]);
  expect(placeAfter("up", "up", "home")).toEqual([1, 0]);
  expect(placeAfter("up", "up", "lineStart")).toEqual([0, 0]);
  expect(placeAfter("textStart", "end")).toEqual([0, 7]);
  expect(placeAfter("textStart", "lineEnd")).toEqual([1, 10]);
});

test("every frame fits its window, with its keys and its highlighted option in sight", () => {
  const options = fc
    .array(fc.record({ label: text, detail: text }), { minLength: 1, maxLength: 30, size: "max" })
    .map((all) => all.map((option, index) => ({ ...option, value: String(index) })));
  const passages = fc.array(
    fc.record({ heading: text, sentences: fc.array(fc.record({ text, said: fc.array(text) })) }),
  );
  const kind = fc.constantFrom("text", "pick", "pickMany", "page", "wait");
  const prompt = fc.record({ kind, title: text, help: text, example: text, options, actions: options, passages });
  const language = fc.constantFrom("en", "pt", "es");
  const views = fc.record({ prompt, language, notice: text, understood: fc.array(text) });
  const windows = fc.record({ width: fc.integer({ min: 40, max: 120 }), height: fc.integer({ min: 12, max: 30 }) });
  const property = fc.property(views, windows, keyNames, (parts, window, keys) => {
    const view = { ...parts, key: "only", history: [], progress: { at: 3, of: 7 }, canGoBack: true };
    const screen = new Screen({ view: () => view, send() {} });
    screen.refresh();
    screen.takeFinished();
    for (const name of keys) {
      screen.press({ name });
      const lines = drawFrame(screen.live, window, 0).lines.map(textOf);
      expect(lines.length).toBeLessThan(window.height);
      expect(Math.max(...lines.map((line) => stringWidth(line)))).toBeLessThan(window.width);
      expect(lines.join()).toContain("Ctrl+C");
      if (view.prompt.kind.startsWith("pick")) expect(lines.join()).toContain("❯");
    }
  });
  fc.assert(property, { ...SEEDED, numRuns: 100, endOnFailure: true });
});
