import { blockingQuestions } from "../interview/report.ts";
import type { Problem } from "../problem.ts";
import { specDigest } from "../spec/file.ts";
import { agentSummaries } from "../store/agent-summaries.ts";
import { agentPath, draftPath, loadAgent } from "../store/agents.ts";
import { interviewPath, readInterview } from "./interviews.ts";
import { situationOf } from "./opening.ts";

export interface DraftSummary {
  name: string;
  digest: string;
  unfinished: boolean;
  /** Questions that must be answered before it can be approved. */
  open: number;
}

/** Every agent's draft, or why it cannot be read. */
export function draftSummaries(): [string, DraftSummary | Problem][] {
  return agentSummaries("draft", (agent) => [draftPath(agent), interviewPath(agentPath(agent))], summarise);
}

function summarise(agent: string): DraftSummary {
  const { spec } = loadAgent(draftPath(agent));
  const stored = readInterview(agentPath(agent));
  const open = blockingQuestions(situationOf(spec, stored)).length;
  return { name: spec.name, digest: specDigest(spec), unfinished: stored?.unfinished ?? false, open };
}
