import { isUtf8 } from "node:buffer";
import { mkdirSync, readFileSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { getSystemErrorMap } from "node:util";
import { getBOMEncoding, legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import writeFileAtomic from "write-file-atomic";
import { Problem } from "../problem.ts";

const MEGABYTE = 1024 * 1024;

export function readBytes(path: string, maxMegabytes: number): Buffer {
  return explained(`Could not read ${path}`, "Check the path and try again.", () => {
    if (statSync(path).size > maxMegabytes * MEGABYTE) {
      throw new Problem(`${path} is over the limit of ${maxMegabytes} MB.`, "Check that it is the file you meant.");
    }
    return readFileSync(path);
  });
}

/** UTF-8, or whatever a byte order mark says. */
export function readText(path: string, maxMegabytes: number): string {
  const bytes = readBytes(path, maxMegabytes);
  const text = legacyHookDecode(bytes);
  const isSound = getBOMEncoding(bytes) !== null || isUtf8(bytes);
  const damaged = text.search(isSound ? /\0/ : /[\0\uFFFD]/);
  if (damaged < 0) return text;
  const line = text.slice(0, damaged).split("\n").length;
  throw new Problem(`${path}, line ${line}: this is not UTF-8 text.`, "Save the file as UTF-8 and try again.");
}

/** The file holds either all of the old text or all of the new, whenever the process dies. */
export function writeText(path: string, text: string, mode?: number): void {
  explained(`Could not write ${path}`, "Free some space or mend the folder's permissions, then try again.", () => {
    mkdirSync(dirname(path), { recursive: true });
    writeFileAtomic.sync(path, text, { mode });
  });
}

/** Runs file work, and turns the system's error into a plain one. */
export function explained<T>(what: string, next: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    const [, reason] = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0) ?? [];
    throw reason ? new Problem(`${what}: ${reason}.`, next) : error;
  }
}
