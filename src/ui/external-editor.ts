import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Only one that the user has named: an author who lands in vi by default cannot get out. */
export function externalEditor(): string | undefined {
  return process.env.VISUAL || process.env.EDITOR;
}

/** The text as that editor saved it, or undefined if it failed. */
export function editElsewhere(text: string): string | undefined {
  const folder = mkdtempSync(join(tmpdir(), "sayback-"));
  const file = join(folder, "answer.txt");
  try {
    writeFileSync(file, text);
    const { status } = spawnSync(`${externalEditor()} "${file}"`, { shell: true, stdio: "inherit" });
    return status === 0 ? readFileSync(file, "utf8") : undefined;
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
