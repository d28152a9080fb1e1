import { existsSync } from "node:fs";
import { readInterview, readInterviewTools, savedAt, unnamedInterviews } from "../../authoring/interviews.ts";
import { discard, Keeper } from "../../authoring/keeper.ts";
import { openAgent } from "../../authoring/opening.ts";
import { type Dialog, pick } from "../../dialog/dialog.ts";
import type { Option } from "../../dialog/prompt.ts";
import { excerpt } from "../../interview/desk.ts";
import { Problem } from "../../problem.ts";
import { QUESTIONS } from "../../spec/answers.ts";
import { agentIds, agentPath, draftPath } from "../../store/agents.ts";
import { Lock } from "../../store/lock.ts";
import { runDialog } from "../../ui/run-dialog.ts";
import type { Language } from "../../wording/languages.ts";
import { speaker } from "../../wording/wording.ts";
import { printMessage } from "../output.ts";
import { type AuthoringFlags, chosenLanguage } from "./authoring.ts";
import { reopen } from "./edit.ts";
import { list, listAgents } from "./list.ts";
import { newAgent } from "./new.ts";

interface Unfinished extends Option {
  folder: string;
  agent?: string;
}

type Wish = { resume: Unfinished } | { discard: Unfinished } | "new" | "list";

export async function resumeOrList(flags: AuthoringFlags): Promise<void> {
  const language = chosenLanguage(flags);
  const unfinished = unfinishedInterviews(language);
  const hasAgents = agentIds().length > 0;
  if (unfinished.length === 0) return hasAgents ? list(flags) : newAgent(flags);
  const wish = await runDialog(() => askWish(unfinished, hasAgents, language), language);
  if (wish === "new") return newAgent(flags);
  if (wish === "list") return list(flags);
  if ("discard" in wish) {
    discard(await new Lock(wish.discard.folder, language).take());
    return resumeOrList(flags);
  }
  const { agent, folder } = wish.resume;
  if (agent) {
    const { file, writesFile } = readInterview(folder) ?? {};
    return reopen(await openAgent(writesFile && file && existsSync(file) ? file : draftPath(agent)), flags, {});
  }
  const lock = await new Lock(folder, language).take();
  const stored = readInterview(folder);
  if (!stored) return resumeOrList(flags);
  const situation = { interview: stored.interview, catalogue: readInterviewTools(folder) };
  const keeper = new Keeper({ lock, followsCatalogue: stored.followsCatalogue });
  await reopen({ situation, keeper, unfinished: true }, flags, {});
}

function* askWish(unfinished: Unfinished[], hasAgents: boolean, language: Language): Dialog<Wish> {
  const say = speaker(language, "agents");
  const unnamed = unfinished.filter(({ agent }) => !agent);
  const carryOn = unfinished.map((it) => ({ ...it, label: say("resume.carryOn", { what: it.label }) }));
  const choice = yield* pick({
    title: say("resume.title", { count: unfinished.length }),
    options: [
      ...carryOn,
      { value: "new", label: say("resume.new") },
      ...(hasAgents ? [{ value: "list", label: say("resume.list") }] : []),
      ...(unnamed.length > 0 ? [{ value: "discard", label: say("resume.discard") }] : []),
    ],
  });
  if (choice === "new" || choice === "list") return choice;
  const find = (value: string): Unfinished => unfinished.find((it) => it.value === value) as Unfinished;
  if (choice !== "discard") return { resume: find(choice) };
  return { discard: find(yield* pick({ title: say("resume.discardWhich"), options: unnamed })) };
}

/** Latest first. One that cannot be read is reported and left as it is. */
function unfinishedInterviews(language: Language): Unfinished[] {
  const say = speaker(language, "agents");
  const when = new Intl.DateTimeFormat(language, { dateStyle: "medium", timeStyle: "short" });
  const entry = (folder: string, label: string, agent?: string): Unfinished => {
    const detail = say("resume.saved", { when: when.format(savedAt(folder)) });
    return { value: folder, folder, label, agent, detail };
  };
  const unnamed = unnamedInterviews().flatMap((folder) => {
    try {
      const { answers = {}, unsent = {} } = readInterview(folder)?.interview ?? {};
      const words = excerpt(answers.trigger ?? String(Object.values(unsent)[0] ?? "…"), 30);
      const count = QUESTIONS.filter((question) => answers[question] !== undefined).length;
      return [entry(folder, say("resume.unnamed", { words, count }))];
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      printMessage(error.message);
      return [];
    }
  });
  const named = listAgents().filter(({ state }) => state === "unfinished");
  const all = [...unnamed, ...named.map(({ agent, name }) => entry(agentPath(agent), excerpt(name), agent))];
  return all.sort((a, b) => savedAt(b.folder) - savedAt(a.folder));
}
