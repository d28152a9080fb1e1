import { readCatalogue } from "../catalogue/stored.ts";
import { EXIT, Problem } from "../problem.ts";
import type { Spec } from "../spec/spec.ts";
import { speaker } from "../wording/wording.ts";

/** Why an agent cannot act yet, and what to do, if it has tools that were only read from a saved list. */
export function unconnected({ language, tools }: Spec): Problem | undefined {
  const used = new Set(tools.map(({ name }) => name));
  const server = readCatalogue().servers.find((it) => !it.launch && it.tools.some(({ name }) => used.has(name)));
  const say = speaker(language, "stages");
  return server && new Problem(say("unconnected"), say("unconnected.next", { name: server.name }), EXIT.unavailable);
}
