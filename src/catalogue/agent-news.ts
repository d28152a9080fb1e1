import { Problem } from "../problem.ts";
import type { Job } from "../spec/spec.ts";
import type { Tool } from "../spec/tool.ts";
import { agentSummaries } from "../store/agent-summaries.ts";
import { approvedFiles, draftPath, loadAgent, loadApproved } from "../store/agents.ts";
import { describeToolChanges, stopsCalls, type ToolChange, toolChanges } from "./changes.ts";
import { unserved, type Waiting, waitingFor } from "./waiting.ts";

export interface ChangedTool {
  agent: string;
  tool: string;
  changes: ToolChange[];
  stopsCalls: boolean;
  next: string;
}

export interface Offer {
  agent: string;
  waiting: Waiting[];
  next: string;
}

export function approvedToolsByAgent(): [string, Tool[] | Problem][] {
  return agentSummaries("approved tools", approvedFiles, (agent) => loadApproved(agent)?.tools ?? []);
}

/** Each tool that is not what it was when an agent was approved. */
export function changedSinceApproval(tools: Tool[]): ChangedTool[] {
  const byName = new Map(tools.map((tool) => [tool.name, tool]));
  return readable(approvedToolsByAgent()).flatMap(([agent, own]) =>
    own.flatMap((tool) => {
      const changes = toolChanges(tool, byName.get(tool.name));
      const next = changes.includes("gone") ? "sayback tools add" : takeUp(agent);
      return changes.length > 0 ? [{ agent, tool: tool.name, changes, stopsCalls: stopsCalls(changes), next }] : [];
    }),
  );
}

export function describeChanged({ agent, tool, changes, stopsCalls }: ChangedTool): string {
  const effect = stopsCalls ? " It will not be called until that is settled." : "";
  return `${tool} has changed since ${agent} was approved: ${describeToolChanges(changes)}.${effect}`;
}

/** The agents that have something waiting which `fresh` tools might serve. */
export function offersOf(fresh: Tool[]): Offer[] {
  if (fresh.length === 0) return [];
  const unservedOf = (agent: string): Job => unserved(loadAgent(draftPath(agent)).spec);
  return readable(agentSummaries("unserved", (agent) => [draftPath(agent)], unservedOf))
    .map(([agent, job]) => ({ agent, waiting: waitingFor(job, fresh), next: takeUp(agent) }))
    .filter(({ waiting }) => waiting.length > 0);
}

function takeUp(agent: string): string {
  return `sayback edit ${agent} --new-tools`;
}

/** An agent whose file is broken is for `sayback list` to report. */
function readable<T>(summaries: [string, T | Problem][]): [string, T][] {
  return summaries.filter((it): it is [string, T] => !(it[1] instanceof Problem));
}
