import { expect, test } from "vitest";
import { useScenes } from "./support/scenes.ts";

const open = useScenes();

test("answers sent in one chunk go to one prompt each, even while the source is slow", async () => {
  const terminal = await open("slow");
  terminal.type("boxes\rAna\r\x1b[B\r");
  expect((await terminal.heard()).result).toEqual(["boxes", "Ana", "acai"]);
});

test("choose and tick", async () => {
  const terminal = await open("many");
  await terminal.tick("Pear");
  await terminal.tick("Apple");
  await terminal.press("enter");
  expect(await terminal.heard()).toEqual(["apple", "pear"]);
  const page = await open("page");
  await page.choose("Açaí");
  await page.waitForPrompt("Here is the job");
  await page.choose("Change an answer");
  expect(await page.heard()).toEqual("change");
});
