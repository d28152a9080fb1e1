import { createHash } from "node:crypto";
import stringify from "safe-stable-stringify";

/** SHA-256 of a value's JSON with sorted keys, so that layout and key order never change it. */
export function digest(value: unknown): string {
  return createHash("sha256")
    .update(stringify(value) ?? "")
    .digest("hex");
}

export function shortDigest(full: string): string {
  return full.slice(0, 12);
}
