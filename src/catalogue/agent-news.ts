import { Problem } from "../problem.ts";
import type { Spec } from "../spec/spec.ts";
import type { Tool } from "../spec/tool.ts";
import { agentIds, draftPath, loadAgent, loadApproved } from "../store/agents.ts";
import { describeToolChanges, stopsCalls, type ToolChange, toolChanges } from "./changes.ts";
import { type Waiting, waitingFor } from "./waiting.ts";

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

/** Each tool that is not what it was when an agent was approved. */
export function changedSinceApproval(tools: Tool[]): ChangedTool[] {
  const byName = new Map(tools.map((tool) => [tool.name, tool]));
  const approved = readable(loadApproved);
  return approved.flatMap(({ agent, spec }) =>
    spec.tools.flatMap((tool) => {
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
  return readable((agent) => loadAgent(draftPath(agent)).spec)
    .map(({ agent, spec }) => ({ agent, waiting: waitingFor(spec, fresh), next: takeUp(agent) }))
    .filter(({ waiting }) => waiting.length > 0);
}

function takeUp(agent: string): string {
  return `sayback edit ${agent} --new-tools`;
}

/** An agent whose file is broken is for `sayback list` to report. */
function readable(load: (agent: string) => Spec | undefined): { agent: string; spec: Spec }[] {
  return agentIds().flatMap((agent) => {
    try {
      const spec = load(agent);
      return spec ? [{ agent, spec }] : [];
    } catch (error) {
      if (error instanceof Problem) return [];
      throw error;
    }
  });
}
