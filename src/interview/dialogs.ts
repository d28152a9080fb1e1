import { unique } from "../data/lists.ts";
import { askText, type Dialog, pick, showPage } from "../dialog/dialog.ts";
import type { Passage } from "../dialog/prompt.ts";
import { askPart } from "../form/part.ts";
import { explainFailure } from "../model/failure-words.ts";
import { type FailureKind, isRefusal } from "../model/model.ts";
import { EXIT, type ExitCode } from "../problem.ts";
import { readBack } from "../readback/readback.ts";
import { QUESTIONS, type Question } from "../spec/answers.ts";
import { oneLine } from "../text/printable.ts";
import { speaker } from "../wording/wording.ts";
import { askChecklist } from "./checklist-dialog.ts";
import { choose, deskOf, excerpt, options, quoted } from "./desk.ts";
import { answerOrStandIn, defaultName, specOf } from "./draft.ts";
import { exampleTools } from "./example-tools.ts";
import { askFollowUp } from "./follow-up-dialogs.ts";
import { MAX_NAME_LENGTH, type Unread, unreadParts, usesForm } from "./interview.ts";
import { askInWords, opening } from "./question.ts";
import { settle, unreadOf } from "./settle.ts";
import type { Conclusion, Situation, Stage, StageDialog } from "./stage.ts";

/** The model gave a reply, and it was no use. Any other failure means that there is no model to be had. */
const POOR_REPLY: FailureKind[] = ["refused", "truncated", "invalid", "tooLong"];

export function isUnavailable({ failure }: Unread): boolean {
  return failure !== undefined && !POOR_REPLY.includes(failure.kind);
}

/** At a ceiling, or with no price, trying again is no use until someone else acts, so the form comes first. */
function isRefused({ failure }: Unread): boolean {
  return failure !== undefined && isRefusal(failure);
}

export function exitCodeFor(down: Unread[]): ExitCode {
  return down.some(isRefused) ? EXIT.overCeiling : EXIT.unavailable;
}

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

export function troubleTitle({ interview }: Situation): string {
  const say = speaker(interview.language, "interview");
  const labels = unreadParts(interview.draft).map((part) => quoted(say(`${part}.label`), interview.language));
  return say("trouble.title", { parts: new Intl.ListFormat(interview.language).format(labels) });
}

export function explainUnread({ interview: { language }, model }: Situation, unread: Unread[]): string {
  const reasons = unread.map(({ failure }) =>
    failure && model
      ? explainFailure({ kind: failure.kind, message: failure.detail }, model, language)
      : speaker(language, "interview")(failure ? "trouble.earlier" : "trouble.noModel"),
  );
  return unique(reasons).join(" ");
}

function failuresAhead({ interview, ahead }: Situation): Unread[] {
  return ahead && !usesForm(interview) ? unreadOf(interview, ahead).filter(isUnavailable) : [];
}

/** Better to hear now than after typing every answer. */
export function isDownEarly(situation: Situation): boolean {
  const { asking, name } = situation.interview;
  return name === undefined && asking.length > 0 && failuresAhead(situation).length > 0;
}

export function failureAhead(situation: Situation): string | undefined {
  const unread = failuresAhead(situation);
  const safe = speaker(situation.interview.language, "interview")("trouble.safe");
  return unread.length > 0 ? `${explainUnread(situation, unread)} ${safe}` : undefined;
}

/** Only sentences with the author's words behind them: what is said of the whole job may yet change. */
export function settledPassages(situation: Situation): Passage[] {
  const { interview, ahead } = situation;
  if (!ahead) return [];
  const spec = specOf({ ...situation, interview: { ...interview, draft: settle(interview, ahead) } });
  return readBack(spec)
    .map((passage) => ({ ...passage, sentences: passage.sentences.filter(({ said }) => said?.length) }))
    .filter(({ sentences }) => sentences.length > 0);
}
