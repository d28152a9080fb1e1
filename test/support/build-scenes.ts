import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Builds screens.ts into a new folder, as the product is built. */
export function buildScenes() {
  const folder = mkdtempSync(join(tmpdir(), "sayback-screens-"));
  execFileSync(process.execPath, ["scripts/build.js", "test/support/screens.ts", folder], {
    cwd: new URL("../..", import.meta.url),
  });
  writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
  return { script: join(folder, "cli.js"), remove: () => rmSync(folder, { recursive: true }) };
}
