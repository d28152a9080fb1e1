import { readInterview } from "../authoring/interviews.ts";
import { agentIds, agentPath, draftPath, loadAgent, loadApproved } from "../store/agents.ts";
import { type Finding, probe } from "./finding.ts";

/** Reads every agent's files, and speaks only of those that are damaged. */
export async function checkAgents(): Promise<Finding[]> {
  const findings = await Promise.all(agentIds().map((id) => probe(`agent: ${id}`, () => readFiles(id))));
  return findings.filter(({ status }) => status !== "ok");
}

function readFiles(id: string): Omit<Finding, "subject"> {
  const { file } = loadAgent(draftPath(id));
  loadApproved(id);
  readInterview(agentPath(id));
  return { status: "ok", detail: file };
}
