import { groupedBy } from "../../data/lists.ts";
import { pick } from "../../dialog/dialog.ts";
import { ACTIONS, type Action, itemDialog, textFor } from "../../live/item-dialog.ts";
import { itemInWords } from "../../live/item-words.ts";
import { loadRun, OwnedRun } from "../../live/owned-run.ts";
import { interruptedRuns, settleLostCalls } from "../../live/unfinished.ts";
import { attempt, Problem } from "../../problem.ts";
import { hanging } from "../../readback/text.ts";
import type { Course } from "../../runner/course.ts";
import { agentIdOf } from "../../store/agents.ts";
import { findItem, type Item, openItems } from "../../store/inbox.ts";
import { isErased } from "../../store/run-journal.ts";
import { type RunRow, runWith } from "../../store/runs.ts";
import { changeSettings, notedSettings } from "../../store/setting-changes.ts";
import { excerpt } from "../../text/shorten.ts";
import type { Language } from "../../wording/languages.ts";
import { speaker } from "../../wording/wording.ts";
import { canPrompt, printMessage, printResult } from "../output.ts";
import { readingWidth } from "../reading.ts";
import { chosenLanguage } from "./authoring.ts";
import { actOn, alreadySettled, clearErased, type DecidingFlags } from "./inbox-act.ts";
import { itemData, reportRun } from "./run-report.ts";
import { momentInWords } from "./runs.ts";
import { Workplace } from "./workplace.ts";

const LABEL_LENGTH = 140;
const MAX_TEXT_LENGTH = 20_000;

interface InboxFlags extends DecidingFlags {
  agent?: string;
  scripted?: "on" | "off";
}

interface Request {
  action?: Action;
  number?: string;
  text?: string;
}

interface Contents {
  items: { item: Item; course: Course }[];
  /** Those whose run has been erased, or has expired. Each stays until a person has seen that. */
  erased: Item[];
  /** Those whose agent is damaged, which must not hide the rest. */
  unreadable: { item: Item; problem: Problem }[];
  interrupted: RunRow[];
  language: Language;
}

export async function inbox({ action, number, text }: Request, flags: InboxFlags): Promise<void> {
  if (flags.scripted) return switchScripted(flags.scripted === "on", flags);
  if (action) return decideNamed(action, number, text?.trim(), flags);
  const agent = flags.agent === undefined ? undefined : agentIdOf(flags.agent);
  if (canPrompt(flags) && (await Workplace.use(flags, (place) => goThrough(agent, place, flags))) === "left") return;
  printContents(contentsOf(agent), flags);
}

function contentsOf(agent: string | undefined): Contents {
  settleLostCalls();
  const erased: Item[] = [];
  const unreadable: Contents["unreadable"] = [];
  const items = groupedBy(openItems(agent), (item) => item.run).flatMap((ofRun) => {
    const row = runWith(ofRun[0].run);
    const course = isErased(row) ? undefined : attempt(() => loadRun(row));
    if (!course) erased.push(...ofRun);
    else if (course instanceof Problem) unreadable.push(...ofRun.map((item) => ({ item, problem: course })));
    else return ofRun.map((item) => ({ item, course }));
    return [];
  });
  const language = items[0]?.course.spec.language ?? chosenLanguage({});
  return { items, erased, unreadable, interrupted: interruptedRuns(agent), language };
}

function printContents({ items, erased, unreadable, interrupted, language }: Contents, flags: InboxFlags): void {
  const [say, width] = [speaker(language, "running"), readingWidth()];
  const blocks = items.map(({ item, course }) => {
    const { headline, values, why, context } = itemInWords(course, item);
    const title = `${say("item.title", { id: item.id, name: course.spec.name })} (${momentInWords(item.at, language)})`;
    const indented = (lines: string[], lead: string): string[] => lines.map((line) => hanging(line, width, lead));
    const told = [...indented([headline], "  "), ...indented(values, "    "), ...indented([...why, ...context], "  ")];
    return [hanging(title, width), ...told].join("\n");
  });
  const stalled = interrupted.map(({ id: run, agent }) =>
    [say("interrupted", { run, agent }), say("next.resume", { run, agent })].join("\n  "),
  );
  const gone = erased.map(({ id, agent, at }) => {
    const told = say("erased.item", { id, agent, when: momentInWords(at, language) });
    return `${hanging(told, width)}\n  ${say("next.clear", { id })}`;
  });
  const damaged = unreadable.map(({ item, problem }) => `${item.id}. ${problem.message}\n  ${problem.next}`);
  const data = {
    items: items.map(({ item, course }) => itemData(course, item)),
    erased: erased.map(({ id, run, agent, kind, at }) => ({ id, run, agent, kind, at })),
    unreadable: unreadable.map(({ item: { id, run, agent }, problem }) => ({ id, run, agent, cause: problem.message })),
    interrupted: interrupted.map(({ id, agent }) => ({ run: id, agent })),
  };
  printResult(flags, data, [...blocks, ...stalled, ...gone, ...damaged].join("\n\n") || say("inbox.empty"));
  const first = items[0]?.item;
  printMessage(`\n${first ? say("next.decide", { action: ACTIONS[first.kind][0], id: first.id }) : say("next.all")}`);
}

async function goThrough(agent: string | undefined, place: Workplace, flags: InboxFlags): Promise<"left" | "emptied"> {
  const { runDialog } = await import("../../ui/run-dialog.ts");
  for (;;) {
    const { items, interrupted, language } = contentsOf(agent);
    if (items.length + interrupted.length === 0) return "emptied";
    const say = speaker(language, "running");
    const options = [
      ...items.map(({ item, course }) => {
        const { headline, values, context } = itemInWords(course, item);
        const label = excerpt(`${item.id}. ${course.spec.name}: ${headline}`, LABEL_LENGTH);
        return {
          value: `item ${item.id}`,
          label,
          detail: excerpt(values.join("; ") || context.join(" "), LABEL_LENGTH),
        };
      }),
      ...interrupted.map(({ id, agent }) => ({
        value: id,
        label: say("interrupted", { run: id, agent }),
        detail: say("interrupted.detail"),
      })),
      { value: "", label: say("inbox.leave") },
    ];
    const title = say("inbox.title", { count: options.length - 1 });
    const chosen = await runDialog(() => pick({ title, options }), language);
    if (!chosen) {
      printMessage(say("next.inbox", { count: options.length - 1 }));
      return "left";
    }
    const { item, course } = items.find((it) => `item ${it.item.id}` === chosen) ?? {};
    if (item && course) {
      const choice = await runDialog(() => itemDialog(course, item), course.spec.language);
      if (choice && !(await actOn(item, course, choice, place, flags)))
        printMessage(alreadySettled(item, course).message);
    } else {
      await place.carryOn(OwnedRun.take(chosen));
      reportRun(chosen, flags);
    }
  }
}

async function decideNamed(action: Action, number = "", text: string | undefined, flags: InboxFlags): Promise<void> {
  const item = /^\d{1,15}$/.test(number) ? findItem(Number(number)) : undefined;
  if (!item) {
    const say = speaker(chosenLanguage({}), "running");
    throw new Problem(number ? say("noItem", { id: number }) : say("noNumber"), say("next.look"));
  }
  const row = runWith(item.run);
  const course = isErased(row) ? undefined : loadRun(row);
  const language = course?.spec.language ?? chosenLanguage({});
  const say = speaker(language, "running");
  if (!atTerminal() && !notedSettings().scriptedDecisions) throw new Problem(say("noTerminal"), say("noTerminal.next"));
  if (!course) return clearErased(item, action, language, flags);
  if (!ACTIONS[item.kind].some((it) => it === action)) {
    throw new Problem(
      say("wrongAction", { id: item.id }),
      say("next.decide", { action: ACTIONS[item.kind][0], id: item.id }),
    );
  }
  if (item.state !== "open") throw alreadySettled(item, course);
  if (text && text.length > MAX_TEXT_LENGTH)
    throw new Problem(say("tooLong", { most: MAX_TEXT_LENGTH }), say("tooLong.next"));

  let choice: { action: Action; text?: string } | undefined = { action, text };
  if (canPrompt(flags)) {
    const { runDialog } = await import("../../ui/run-dialog.ts");
    // A mistyped number must not approve something unseen.
    if (action === "approve" && !flags.yes) choice = await runDialog(() => itemDialog(course, item), language);
    else if (!text) choice.text = await runDialog(() => textFor(course, action), language);
  } else if (!text && (action === "reject" || action === "answer")) {
    throw new Problem(say(`needsText.${action}`), say("needsText.next", { action, id: item.id }));
  }
  if (!choice) return printMessage(say("next.look"));
  const made = choice;
  if (!(await Workplace.use(flags, (place) => actOn(item, course, made, place, flags))))
    throw alreadySettled(item, course);
}

async function switchScripted(isOn: boolean, flags: InboxFlags): Promise<void> {
  if (isOn && !atTerminal()) {
    throw new Problem(
      "A script cannot give itself the right to decide.",
      "An operator switches this on in a terminal.",
    );
  }
  await changeSettings((settings) => ({ ...settings, scriptedDecisions: isOn }));
  const told = isOn ? "Any program that runs as this system account can now decide." : "Deciding now needs a terminal.";
  printResult(flags, { scriptedDecisions: isOn }, told);
  printMessage("Next: sayback inbox");
}

function atTerminal(): boolean {
  return Boolean(process.stdin.isTTY);
}
