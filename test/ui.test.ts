import { describe, expect, test } from "vitest";
import { useScenes } from "./support/scenes.ts";
import { unwrapped } from "./support/terminal.ts";

const open = useScenes();
const words = (count) => Array.from({ length: count }, (_, index) => `word${index}`).join(" ");
const times = (text, part) => text.split(part).length - 1;

describe("an answer", () => {
  test("shows its example, never submits it, and says what is missing until the next key", async () => {
    const terminal = await open("slow");
    for (const shown of ["1 of 7", "stay on this computer", "For example: the boxes"]) await terminal.waitFor(shown);
    await terminal.press("enter");
    await terminal.waitFor("Write a few words first.");
    terminal.type("crates");
    await terminal.waitFor("› crates");
    expect(terminal.screen()).not.toMatch(/For example|Write a few/);
    await terminal.press("enter");
    await terminal.waitFor("Understood so far ✓ I heard crates");
  });

  test("is edited by whole characters, with the cursor where the next one goes", async () => {
    const terminal = await open("text");
    terminal.type("cafe\u0301 箱箱");
    await terminal.press("left");
    await terminal.until(() => terminal.screen().includes("箱") && terminal.cursor().column === 4 + 5 + 2);
    await terminal.press("delete", "ctrl+j");
    terminal.type("👩‍👩‍👧 wrong");
    await terminal.press("ctrl+w", "backspace", "backspace", "alt+enter");
    terminal.type("end");
    await terminal.press("ctrl+home", "ctrl+right", "backspace", "enter");
    expect(await terminal.heard()).toBe("caf 箱\n\nend");
  });

  test("takes a paste as text: no submitting, no escapes, and an undo", async () => {
    const terminal = await open("text");
    terminal.paste("one\n\x1b[2Jtwo\x03\n");
    terminal.paste("oops");
    await terminal.press("ctrl+z");
    terminal.type("three\r");
    expect(await terminal.heard()).toBe("one\ntwo\nthree");
  });

  test("takes a long paste as text when the terminal does not mark it", async () => {
    const terminal = await open("text");
    terminal.type(`${words(20)}\r${words(20)}\r`);
    await terminal.waitForPrompt("word19 word0");
    terminal.type("end\r");
    expect(await terminal.heard()).toBe(`${words(20)}\n${words(20)}\nend`);
  });

  test("refuses a 5 MB paste and keeps what was typed", async () => {
    const terminal = await open("text");
    terminal.type("kept");
    terminal.paste("too much\n".repeat(600_000));
    await terminal.waitFor("too much to paste: an answer can hold up to 60,000 characters");
    await terminal.press("enter");
    expect(await terminal.heard()).toBe("kept");
  });

  test("scrolls when it is long", async () => {
    const terminal = await open("text");
    terminal.paste(words(5000));
    await terminal.waitFor(/word4999 ↑ \d+ more above/);
    await terminal.press("ctrl+home", "down");
    terminal.type("HERE");
    await terminal.waitFor(/› word0 .* HEREword\d+ .* ↓ \d+ more below/);
  });

  test("in a list ends at an empty line", async () => {
    const terminal = await open("list");
    terminal.type("count\rwrite\r\r");
    expect(await terminal.heard()).toBe("count\nwrite");
  });

  test("that is secret is never shown", async () => {
    const terminal = await open("secret");
    terminal.paste("hunter2\n");
    await terminal.waitFor("•••••••");
    terminal.type("\r\r");
    expect(await terminal.heard()).toEqual([7, 5]);
    expect(terminal.output()).not.toContain("hunter");
  });

  test("can be written in the user's own editor", async () => {
    const terminal = await open("text", { env: { EDITOR: "echo ' and bags' >>" } });
    terminal.type("boxes\x07");
    await terminal.waitFor("› boxes and bags");
    await terminal.press("enter");
    expect(await terminal.heard()).toBe("boxes and bags");
  });
});

describe("keys that come early", () => {
  test("go to one prompt each, even while the source is slow", async () => {
    const terminal = await open("slow");
    terminal.type("boxes\rAna\r\x1b[B\r");
    expect((await terminal.heard()).result).toEqual(["boxes", "Ana", "acai"]);
  });

  test("count from before the first frame", async () => {
    const terminal = await open("text", { typeAtOnce: "ok\r" });
    expect(await terminal.heard()).toBe("ok");
  });

  test("at a spinner keep their words, and send nothing unseen", async () => {
    const terminal = await open("wait");
    terminal.type("boxes\rAna\r");
    await terminal.waitFor(/Reading your answer Part 1/);
    terminal.kill("SIGUSR2");
    await terminal.waitForPrompt("Who checks? › Ana");
  });
});

describe("leaving a prompt", () => {
  test("Esc goes back with both answers intact", async () => {
    const terminal = await open("three");
    terminal.type("boxes\rAn");
    await terminal.press("escape");
    await terminal.waitForPrompt("› boxes");
    terminal.type("!\ra\r\r");
    expect(await terminal.heard()).toEqual(["boxes!", "Ana", "apple"]);
  });

  test.each(["ctrl+c", "SIGTERM", "SIGHUP"])("%s keeps unsent text and restores the terminal", async (how) => {
    const terminal = await open("slow");
    terminal.type("half an ans");
    await terminal.waitFor("half an ans");
    if (how === "ctrl+c") await terminal.press(how);
    else terminal.kill(how);
    expect(await terminal.heard()).toEqual({ ending: "interrupted", typing: "half an ans" });
    expect(await terminal.exitCode()).toBe(0);
    const last = (mode) => terminal.output().lastIndexOf(`\x1b[?${mode}`);
    expect(last("25h")).toBeGreaterThan(last("25l"));
    expect(last("2004l")).toBeGreaterThan(last("2004h"));
  });

  test("a reply that the source declines leaves the text to be mended", async () => {
    const terminal = await open("deaf");
    terminal.type("box\res");
    await terminal.waitFor("› boxes");
  });

  test("Ctrl+C ends a dialog with exit code 130", async () => {
    const terminal = await open("pick pt");
    await terminal.press("ctrl+c");
    expect(await terminal.heard()).toBe("Interrompido antes do fim.");
    expect(await terminal.exitCode()).toBe(130);
  });
});

describe("a picker", () => {
  test.each(["ACAI", "para berry"])("finds %s by label or detail, without accents", async (search) => {
    const terminal = await open("pick");
    await terminal.waitFor("Pear red Keeps all winter.");
    terminal.type(`${search}\r`);
    expect(await terminal.heard()).toBe("acai");
    expect(terminal.output()).not.toContain("owned");
  });

  test("marks hidden rows, and chooses nothing when nothing matches", async () => {
    const terminal = await open("shelves");
    await terminal.moveTo("Shelf 14");
    await terminal.waitFor(/↑ \d+ more above ↓ 1985 more below/);
    terminal.type("zebra\r");
    await terminal.waitFor("Nothing matches");
    await terminal.press("escape", "up", "enter");
    expect(await terminal.heard()).toBe("shelf-1999");
  });

  test.each([
    ["Enter alone takes the highlighted row", "\r", ["apple"]],
    ["Space ticks several", " \x1b[B\x1b[B \r", ["apple", "pear"]],
    ["Enter ticks what a search found", "pear r\raca\r\r", ["acai", "pear"]],
    ["none is a row of its own", "\x1b[A\r", []],
  ])("of many: %s", async (_, keys, expected) => {
    const terminal = await open("many");
    terminal.type(keys);
    expect(await terminal.heard()).toEqual(expected);
  });
});

describe("a page", () => {
  test("is never approved by Enter alone, or by keys pressed before it showed", async () => {
    const terminal = await open("page");
    terminal.type("\r\x1b[F\x1b[B\r");
    await terminal.waitForPrompt("Here is the job Part 1");
    terminal.type("\r".repeat(30));
    await terminal.waitFor("Move to your choice");
    await terminal.choose("Change an answer");
    expect(await terminal.heard()).toBe("change");
    const kept = unwrapped(terminal.scrollback());
    expect(times(kept, "I count the boxes on shelf")).toBe(48);
    expect(kept).toMatch(/Part 12 .* Change an answer Heard/);
  });

  test("takes Enter alone for an action that it names", async () => {
    const terminal = await open("note");
    await terminal.press("enter");
    expect(await terminal.heard()).toBe("change");
  });

  test("shows the words behind any sentence", async () => {
    const terminal = await open("readBack");
    await terminal.press("right", "right");
    await terminal.waitFor("does not come from particular words");
    await terminal.press("end", "left", "left");
    await terminal.waitFor("You said: “count shelf 3 of part 12”");
  });
});

describe("the terminal", () => {
  test.each([
    [80, 24, "en"],
    [60, 24, "pt"],
    [40, 10, "es"],
  ])("at %ix%i is never cleared, and keeps no stale frame", async (columns, rows, language) => {
    const terminal = await open(`slow ${language}`, { columns, rows, env: { CI: "true" } });
    terminal.paste(words(400));
    await terminal.waitFor("word399");
    terminal.type("\rAna\r");
    await terminal.choose("Açaí");
    await terminal.heard();
    expect(terminal.scrollback()).not.toMatch(/◆|Ctrl\+C/);
    for (const clearing of ["[2J", "[3J", "[1;1H"]) expect(terminal.output()).not.toContain(`\x1b${clearing}`);
  });

  test("is redrawn once when it narrows", async () => {
    const terminal = await open("three", { rows: 30 });
    terminal.type("boxes\r");
    terminal.paste(words(25));
    await terminal.waitFor("word24");
    terminal.resize(60, 30);
    await terminal.until(() => terminal.screen().includes("word8\n│   word9"));
    expect(times(terminal.scrollback(), "Who checks?")).toBe(1);
    expect(terminal.scrollback()).toContain("◇ What do you count?\n│ boxes\n│\n◆");
  });

  test.each([
    [{}, true],
    [{ NO_COLOR: "1" }, false],
  ])("with %o has colour: %s", async (env, hasColour) => {
    const terminal = await open("many", { env });
    expect(terminal.output().includes("\x1b[36m")).toBe(hasColour);
  });

  test("that is dumb gets no escapes, and a paste still does not submit", async () => {
    const terminal = await open("three", { env: { TERM: "dumb" } });
    terminal.type("one\rtwos");
    await terminal.waitFor("> one > twos");
    await terminal.press("backspace", "enter");
    await terminal.waitFor("Who checks?");
    terminal.type("Ana\r");
    await terminal.waitFor("Apple, 1 of 3. Keeps all winter.");
    await terminal.press("enter");
    expect(await terminal.heard()).toEqual(["one\ntwo", "Ana", "apple"]);
    expect(terminal.output()).not.toContain("\x1b");
  });

  test("of a screen reader says each thing once, in words", async () => {
    const terminal = await open("many", { env: { INK_SCREEN_READER: "true" } });
    await terminal.press("down");
    await terminal.waitFor("Açaí, not ticked, 2 of 4");
    await terminal.press("space");
    await terminal.waitFor("Açaí, ticked, 2 of 4");
    expect(times(terminal.output(), "Which fruits?")).toBe(1);
    expect(terminal.output()).not.toMatch(/[│◆❯↑]|owned/);
  });
});
