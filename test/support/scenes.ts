import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll } from "vitest";
import { ROOT, sandbox } from "./cli.ts";
import { openTerminal } from "./terminal.ts";

/** Builds screens.ts into a new folder, as the product is built. */
export function buildScenes() {
  const folder = mkdtempSync(join(tmpdir(), "sayback-screens-"));
  execFileSync(process.execPath, ["scripts/build.js", "test/support/screens.ts", folder], { cwd: ROOT });
  writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
  return { script: join(folder, "cli.js"), remove: () => rmSync(folder, { recursive: true }) };
}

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
