import { blockingQuestions } from "../../interview/report.ts";
import { Problem } from "../../problem.ts";
import { specDigest } from "../../spec/file.ts";
import { agentIds, agentPath, approvedDigest, draftPath, loadAgent } from "../../store/agents.ts";
import { readInterview, unnamedInterviews } from "../../store/interviews.ts";
import { situationOf } from "../../store/opening.ts";
import { oneLine } from "../../text/printable.ts";
import { speaker } from "../../wording/wording.ts";
import { printMessage, printResult } from "../output.ts";
import { type AuthoringFlags, chosenLanguage } from "./authoring.ts";

export interface Listed {
  agent: string;
  name: string;
  state: "unfinished" | "draft" | "changed" | "approved" | "broken";
  /** Questions that must be answered before it can be approved. */
  open: number;
  approved?: string;
  /** The command to run, or for a broken one what is wrong. */
  next: string;
}

export function listAgents(): Listed[] {
  return agentIds().map((agent) => {
    try {
      return describe(agent);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      return { agent, name: agent, state: "broken", open: 0, next: error.message };
    }
  });
}

function describe(agent: string): Listed {
  const { spec } = loadAgent(draftPath(agent));
  const stored = readInterview(agentPath(agent));
  const approved = approvedDigest(agent);
  const listed = { agent, name: spec.name, open: blockingQuestions(situationOf(spec, stored)).length, approved };
  if (stored?.unfinished) return { ...listed, state: "unfinished", next: "sayback" };
  if (approved === specDigest(spec)) return { ...listed, state: "approved", next: `sayback read ${agent}` };
  return { ...listed, state: approved ? "changed" : "draft", next: `sayback approve ${agent}` };
}

export function list(flags: AuthoringFlags): void {
  const say = speaker(chosenLanguage(flags), "agents");
  const agents = listAgents();
  const unnamed = unnamedInterviews().length;
  const rows = agents.map(
    ({ name, state, open, next }) => `${oneLine(name)}: ${say(`state.${state}`, { open })}\n  ${next}`,
  );
  if (unnamed > 0) rows.push(`${say("list.unnamed", { count: unnamed })}\n  sayback`);
  printResult(flags, { agents, unfinishedInterviews: unnamed }, rows.join("\n") || say("list.none"));
  printMessage(say(rows.length > 0 ? "list.next" : "list.noneNext"));
}
