import { resolve } from "node:path";
import { loadCatalogue } from "../catalogue/stored.ts";
import { adopt } from "../interview/adopt.ts";
import { listedTools } from "../interview/draft.ts";
import type { Situation } from "../interview/stage.ts";
import { attempt } from "../problem.ts";
import { specDigest } from "../spec/file.ts";
import type { Spec } from "../spec/spec.ts";
import type { Tool } from "../spec/tool.ts";
import { type Agent, agentIds, agentPath, draftPath, loadAgent } from "../store/agents.ts";
import { Lock } from "../store/lock.ts";
import { readInterview, readInterviewTools, type StoredInterview } from "./interviews.ts";
import { Keeper } from "./keeper.ts";
import { machineTimezone } from "./timezone.ts";

export interface Opened {
  situation: Situation;
  keeper: Keeper;
  /** As it was when opened. */
  spec: Spec;
  unfinished: boolean;
}

/** The interview behind a specification, which is the truth where the two differ. */
export function situationOf(
  spec: Spec,
  stored: StoredInterview | undefined,
  catalogue: Tool[] = spec.tools,
): Situation {
  const timezone = spec.trigger.timezone ?? machineTimezone();
  const untouched = stored?.draftDigest === specDigest(spec);
  const interview = untouched ? stored.interview : adopt(spec, timezone, stored?.interview);
  return { interview: { ...interview, name: spec.name, listedTools: listedTools(spec) }, catalogue };
}

/** Opens an agent or a specification file for this terminal alone. `tools` replace the ones that it has. */
export async function openAgent(reference: string, tools?: Tool[]): Promise<Opened> {
  const found = loadAgent(reference);
  const isFile = resolve(found.file) !== draftPath(found.id);
  const agent = isFile ? agentOfFile(found) : found.id;
  const lock = agent ? await new Lock(agentPath(agent), found.spec.language).take() : undefined;
  // Whoever held the lock may have changed it meanwhile.
  const { spec } = loadAgent(reference);
  const stored = lock && readInterview(lock.folder);
  const own = lock && readInterviewTools(lock.folder);
  const followsCatalogue = !tools && (!own?.length || (stored?.followsCatalogue ?? true));
  const offered = (followsCatalogue && !stored?.unfinished ? loadCatalogue() : undefined) ?? own ?? [];
  const catalogue = tools ? overlaid(tools, spec.tools, false) : overlaid(offered, spec.tools, true);
  const file = isFile ? resolve(found.file) : stored?.file;
  return {
    situation: situationOf(spec, stored, catalogue),
    keeper: new Keeper({ agent, lock, file, writesFile: isFile, followsCatalogue, draftDigest: specDigest(spec) }),
    spec,
    unfinished: stored?.unfinished ?? false,
  };
}

/** A file is a stored agent only if that agent came from it, or is the same to the letter. A shared name is not enough. */
function agentOfFile({ id, file, spec }: Agent): string | undefined {
  const namesakes = agentIds().filter((other) => other.startsWith(id));
  const cameFrom = (other: string): boolean => readInterview(agentPath(other))?.file === resolve(file);
  const isCopy = (other: string): boolean => specDigest(loadAgent(other).spec) === specDigest(spec);
  // A namesake that is damaged is no reason to refuse the file.
  const first = (test: typeof isCopy): string | undefined =>
    namesakes.find((other) => attempt(() => test(other)) === true);
  return first(cameFrom) ?? first(isCopy);
}

/** The catalogue with the specification's own tools added, and put in place of their namesakes if `ownWin`. */
export function overlaid(catalogue: Tool[], own: Tool[], ownWin: boolean): Tool[] {
  const byName = new Map(catalogue.map((tool) => [tool.name, tool]));
  for (const tool of own) if (ownWin || !byName.has(tool.name)) byName.set(tool.name, tool);
  return [...byName.values()];
}
