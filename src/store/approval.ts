import { specDigest } from "../spec/file.ts";
import type { Spec } from "../spec/spec.ts";
import { saveApproved } from "./agents.ts";
import { appendTrail, id } from "./trail.ts";

/** Returns the version's digest. The entry goes first, so that no version is ever approved without one. */
export function recordApproval(agent: string, spec: Spec, unasked: boolean): string {
  appendTrail("approval", { agent: id(agent), version: id(specDigest(spec)), by: id(unasked ? "script" : "terminal") });
  return saveApproved(agent, spec);
}
