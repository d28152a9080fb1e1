import { unnamedInterviews } from "../../authoring/interviews.ts";
import { type DraftSummary, draftSummaries } from "../../authoring/listing.ts";
import type { Prospect } from "../../autonomy/promotion.ts";
import { type AgentStage, type Agreement, agreementOf } from "../../autonomy/trust.ts";
import { attempt, Problem } from "../../problem.ts";
import { hanging } from "../../readback/text.ts";
import { openItems } from "../../store/inbox.ts";
import { positionOf } from "../../store/promotions.ts";
import type { Language } from "../../wording/languages.ts";
import { speaker } from "../../wording/wording.ts";
import { hasModel, skillExport } from "../next-step.ts";
import { printMessage, printResult } from "../output.ts";
import { readingWidth } from "../reading.ts";
import { type AuthoringFlags, chosenLanguage } from "./authoring.ts";

export interface Listed {
  agent: string;
  name: string;
  /** Of its draft. */
  state: "unfinished" | "draft" | "changed" | "approved" | "broken";
  open: number;
  approved?: string;
  /** Absent only if the database cannot be read. */
  stage?: AgentStage;
  /** The version that acts, which may be older than the approved one. */
  acting?: string;
  evidence?: { prospect: Prospect; agreement?: Agreement; fellBack?: Agreement };
  /** Items in the inbox. */
  waiting: number;
  /** The command to run, or for a broken one what is wrong. */
  next: string;
}

export function listAgents(): Listed[] {
  const items = attempt(() => openItems());
  const waiting = new Map<string, number>();
  for (const { agent } of items instanceof Problem ? [] : items) waiting.set(agent, (waiting.get(agent) ?? 0) + 1);
  return draftSummaries().map(([agent, draft]) => describe(agent, draft, waiting.get(agent) ?? 0));
}

function describe(agent: string, draft: DraftSummary | Problem, waiting: number): Listed {
  const { name, open } = draft instanceof Problem ? { name: agent, open: 0 } : draft;
  const position = attempt(() => positionOf(agent));
  if (position instanceof Problem) return { agent, name, state: "broken", open, waiting, next: position.message };
  const { stage, trust, approved, prospect } = position;
  const evidence = { prospect, agreement: trust && agreementOf(trust), fellBack: trust?.fellBack };
  const known = { agent, name, open, approved, stage, acting: trust?.version, evidence, waiting };
  if (draft instanceof Problem) return { ...known, state: "broken", next: draft.message };
  if (draft.unfinished) return { ...known, state: "unfinished", next: "sayback" };
  const state = approved === draft.digest ? "approved" : approved ? "changed" : "draft";
  const command = state === "approved" ? commandFor(prospect) : "approve";
  return { ...known, state, next: waiting > 0 ? "sayback inbox" : `sayback ${command} ${agent}` };
}

function commandFor(prospect: Prospect): string {
  if (prospect.kind === "lacks") return prospect.lack;
  return prospect.kind === "copilot" || (prospect.kind === "autonomous" && prospect.earned) ? "promote" : "run";
}

export function list(flags: AuthoringFlags): void {
  const language = chosenLanguage(flags);
  const say = speaker(language, "agents");
  const agents = listAgents();
  const unnamed = unnamedInterviews().length;
  const stuck = new Set(
    flags.json || hasModel() ? [] : agents.filter(({ next }) => next.startsWith("sayback simulate ")),
  );
  const takeable = (it: Listed): Listed => (stuck.has(it) ? { ...it, next: skillExport(it.agent) } : it);
  const rows = flags.json ? [] : agents.map((listed) => rowFor(takeable(listed), language));
  if (unnamed > 0) rows.push(`${say("list.unnamed", { count: unnamed })}\n  sayback`);
  printResult(flags, { agents, unfinishedInterviews: unnamed }, rows.join("\n") || say("list.none"));
  if (stuck.size > 0) printMessage(say("list.noModel"));
  if (agents.some(({ state }) => state === "broken")) printMessage(say("list.brokenNext"));
  else printMessage(say(agents.length + unnamed > 0 ? "list.next" : "list.noneNext"));
}

function rowFor(listed: Listed, language: Language): string {
  const { name, state, open, stage, approved, next } = listed;
  // Straight after an approval, the name of the stage Draft would read as if there had been none.
  const isAtWork = Boolean(approved) && stage !== "draft";
  const standing = [
    ...(stage && isAtWork ? [speaker(language, "stages")(`stage.${stage}`)] : []),
    ...(state === "approved" && isAtWork
      ? []
      : [speaker(language, "agents")(stage ? `state.${state}` : "state.noStage", { open })]),
  ];
  const evidence = evidenceInWords(listed, language);
  const width = readingWidth();
  const lines = [hanging(`${name}: ${standing.join(", ")}`, width), evidence && hanging(evidence, width, "  ")];
  return [...lines.filter(Boolean), `  ${next}`].join("\n");
}

function evidenceInWords({ evidence, acting, approved, waiting }: Listed, language: Language): string {
  if (!evidence) return "";
  const say = speaker(language, "stages");
  const { prospect, agreement, fellBack } = evidence;
  const sentences = [
    acting === approved && fellBack && say("row.fellBack", { ...fellBack }),
    acting === approved && agreement && say("row.agreement", { ...agreement }),
    acting && acting !== approved && say("row.overtaken"),
    prospect.kind === "lacks" && prospect.lack !== "approve" && say(`row.${prospect.lack}`),
    prospect.kind === "copilot" && say("row.ready"),
    prospect.kind === "autonomous" && prospect.earned && say("row.earned"),
    waiting > 0 && say("row.waiting", { count: waiting }),
  ];
  return sentences.filter(Boolean).join(" ");
}
