import { askText, type Dialog, pick, showPage } from "../dialog/dialog.ts";
import type { Passage } from "../dialog/prompt.ts";
import { askPart } from "../form/part.ts";
import { readBack } from "../readback/readback.ts";
import { QUESTIONS, type Question } from "../spec/answers.ts";
import { oneLine } from "../text/printable.ts";
import { askChecklist } from "./checklist-dialog.ts";
import { choose, deskOf, excerpt, options } from "./desk.ts";
import { answerOrStandIn, defaultName, specOf } from "./draft.ts";
import { exampleTools } from "./example-tools.ts";
import { askFollowUp } from "./follow-up-dialogs.ts";
import { MAX_NAME_LENGTH, unreadParts, usesForm } from "./interview.ts";
import { askInWords, opening } from "./question.ts";
import { settle } from "./settle.ts";
import type { Conclusion, Situation, Stage, StageDialog } from "./stage.ts";
import { explainUnread, failureAhead, failuresAhead, isRefused, troubleTitle } from "./trouble.ts";

export const DIALOGS: Record<Stage, StageDialog> = {
  *question(situation) {
    const { interview } = situation;
    const question = interview.asking[0] as Question;
    const earlier = answerOrStandIn(interview, question) || undefined;
    if (!usesForm(interview)) return yield* askInWords(question, interview, earlier);
    const asking = opening(question, interview.language);
    const words = interview.answers[question] ?? interview.suggested?.[question];
    return { type: "answered", ...(yield* askPart(question, asking, deskOf(situation), words)) };
  },

  *tools(situation) {
    const desk = deskOf(situation);
    const asking = { title: desk.say("tools.title"), help: desk.say("tools.help") };
    const choice = yield* choose(desk, asking, ["tools.none", "tools.example"]);
    const catalogue = choice === "tools.none" ? [] : exampleTools(desk.language);
    return { type: "toolsChosen", catalogue };
  },

  *setback(situation) {
    const desk = deskOf(situation);
    const refused = failuresAhead(situation).some(isRefused);
    const asking = { title: desk.say(refused ? "setback.refused" : "setback.title"), help: failureAhead(situation) };
    const choices = ["setback.carryOn", "setback.form"] as const;
    const choice = yield* choose(desk, asking, refused ? choices.toReversed() : [...choices]);
    return { type: choice === "setback.form" ? "switchToForm" : "retry" };
  },

  *naming(situation) {
    const { say } = deskOf(situation);
    const name = yield* askText({
      title: say("name.title"),
      help: say("name.help"),
      initial: defaultName(situation),
      check: (text) => {
        const { length } = oneLine(text);
        return length > 0 && length <= MAX_NAME_LENGTH ? undefined : say("name.needed", { most: MAX_NAME_LENGTH });
      },
    });
    return { type: "named", name: oneLine(name) };
  },

  *trouble(situation) {
    const desk = deskOf(situation);
    const parts = unreadParts(desk.draft);
    const [first = "steps"] = parts;
    const retry = situation.model ? ["trouble.retry" as const] : [];
    const form = ["trouble.formOne" as const, ...(parts.length > 1 ? ["trouble.formAll" as const] : [])];
    const choice = yield* choose(
      desk,
      {
        title: troubleTitle(situation),
        help: `${explainUnread(situation, desk.draft.unread)} ${desk.say("trouble.safe")}`,
      },
      [
        ...(desk.draft.unread.some(isRefused) ? [...form.toReversed(), ...retry] : [...retry, ...form]),
        "action.change",
        "action.keep",
      ],
      { part: desk.say(`${first}.label`) },
    );
    if (choice === "trouble.retry") return { type: "retry" };
    if (choice === "action.keep") return { type: "keep" };
    if (choice === "action.change") return { type: "change" };
    return { type: "useForm", parts: choice === "trouble.formAll" ? parts : [first] };
  },

  followUp: askFollowUp,
  checklist: askChecklist,

  *readBack(situation) {
    const { say } = deskOf(situation);
    const action = yield* showPage({
      title: say("readBack.title"),
      passages: readBack(specOf(situation), situation.costing?.()),
      actions: options(say, ["action.approve", "action.change", "action.keep"]),
    });
    return { type: action === "action.approve" ? "approve" : action === "action.keep" ? "keep" : "change" };
  },

  *changing(situation): Dialog<Conclusion> {
    const { say } = deskOf(situation);
    const question = yield* pick<Question>({
      title: say("changing.title"),
      options: QUESTIONS.map((value) => ({
        value,
        label: say(`${value}.title`),
        detail: excerpt(answerOrStandIn(situation.interview, value)) || undefined,
      })),
    });
    return { type: "change", question };
  },
};

/** Only sentences with the author's words behind them: what is said of the whole job may yet change. */
export function settledPassages(situation: Situation): Passage[] {
  const { interview, ahead } = situation;
  if (!ahead) return [];
  const spec = specOf({ ...situation, interview: { ...interview, draft: settle(interview, ahead) } });
  return readBack(spec)
    .map((passage) => ({ ...passage, sentences: passage.sentences.filter(({ said }) => said?.length) }))
    .filter(({ sentences }) => sentences.length > 0);
}
