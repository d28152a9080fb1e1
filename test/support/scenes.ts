import { afterAll, beforeAll } from "vitest";
import { buildScenes } from "./build-scenes.ts";
import { sandbox } from "./cli.ts";
import { openTerminal } from "./terminal.ts";

/** Gives a test file a function that opens a scene of screens.ts and waits for its first prompt. */
export function useScenes() {
  let built: ReturnType<typeof buildScenes>;
  beforeAll(() => {
    built = buildScenes();
  });
  afterAll(() => built.remove());
  return async (scene, options = {}) => {
    const terminal = openTerminal(sandbox(), scene.split(" "), { ...options, script: built.script });
    if (options.typeAtOnce) terminal.type(options.typeAtOnce);
    else await terminal.waitFor("Ctrl+C");
    async function heard() {
      await terminal.until(() => /Heard .*\r/.test(terminal.output()), "the result");
      return JSON.parse(terminal.output().match(/Heard (.*)/)[1]);
    }
    return { ...terminal, heard };
  };
}
