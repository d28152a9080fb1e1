import { assign, enqueueActions, fromCallback, fromPromise, setup } from "xstate";
import { play } from "../dialog/dialog.ts";
import { replyInWords } from "../dialog/dialog-source.ts";
import type { Reply } from "../dialog/prompt.ts";
import type { ViewEvent } from "../dialog/view.ts";
import { MAX_ANSWER_LENGTH } from "../spec/answers.ts";
import { printable } from "../text/printable.ts";
import type { KnownReplies, Translation } from "../translate/translation.ts";
import {
  type Context,
  changeInterview,
  dialogOf,
  type InterviewInput,
  later,
  needsLater,
  placeOf,
  stepBack,
  unsentKey,
} from "./context.ts";
import { changedQuestions, usesForm } from "./interview.ts";
import { acceptedReply, resume } from "./replies.ts";
import type { Conclusion, Stage } from "./stage.ts";

type TranslatorEvent =
  | { type: "progress" | "translated"; translation: Translation; known: KnownReplies }
  | { type: "crashed"; error: unknown };

export type InterviewEvent = ViewEvent | Conclusion | TranslatorEvent | { type: "left" };

/** Passes belong to the translator, so they run on when this stops listening and the next call joins them. */
const translate = fromCallback<InterviewEvent, Context | undefined>(({ input: context, sendBack }) => {
  if (!context?.translator || !context.later) return;
  const input = context.later.translationInput(context);
  context
    .translator()
    .then(async (translator) => {
      const report = (type: "progress" | "translated", translation: Translation): void =>
        sendBack({ type, translation, known: { ...translator.known() } });
      report("translated", await translator.translate(input, (partial) => report("progress", partial)));
    })
    .catch((error: unknown) => sendBack({ type: "crashed", error }));
});

export const readingAhead = {
  src: "translate",
  input: ({ context }: { context: Context }): Context | undefined => {
    const { readAhead, interview, catalogue } = context;
    const worthIt = readAhead && catalogue && !usesForm(interview) && changedQuestions(interview).length > 0;
    return worthIt ? context : undefined;
  },
} as const;

/** The machine's types, actors, guards and actions. */
export const interviewSetup = setup({
  types: { context: {} as Context, events: {} as InterviewEvent, input: {} as InterviewInput },
  actors: { translate, loadLater: fromPromise(() => import("./later.ts")) },
  guards: {
    needsLater: ({ context }) => needsLater(context),
    needsTools: ({ context }) => !context.catalogue && context.interview.asking[0] !== "trigger",
    modelIsDown: ({ context }) => !context.warned && !!context.later?.isDownEarly(context),
    hasQuestion: ({ context }) => context.interview.asking.length > 0,
    needsName: ({ context }) => context.interview.name === undefined,
    isChanging: ({ context }) => context.interview.changing,
    hasUnread: ({ context }) => context.interview.draft.unread.length > 0,
    hasNewAnswer: ({ context }) => changedQuestions(context.interview).length > 0,
    hasNoModel: ({ context }) => !context.translator,
    hasFollowUp: ({ context }) => later(context).followUps(context).length > 0,
    hasChecklist: ({ context }) => later(context).checklist(context).length > 0,
  },
  actions: {
    ask: assign(({ context }, stage: Stage) => {
      const { replies, prompt } = resume(dialogOf({ ...context, stage }), context.interview.replies);
      return { ...changeInterview(context, { replies }), stage, prompt, turn: context.turn + 1 };
    }),
    takeReply: enqueueActions(({ context, enqueue }, given: Reply) => {
      const { prompt, history } = context;
      const reply = prompt && acceptedReply(prompt, given);
      if (!prompt || reply === undefined) return;
      const replies = [...context.interview.replies, reply];
      const { [unsentKey(context)]: _, ...unsent } = context.interview.unsent;
      const state = play(dialogOf(context), replies);
      enqueue.assign({
        ...changeInterview(context, { replies: state.done ? [] : replies, unsent }),
        prompt: state.done ? undefined : state.prompt,
        turn: context.turn + 1,
        choices: [...context.choices, { at: placeOf(context), reply }],
        history: [...history, { title: prompt.title, text: replyInWords(prompt, reply) }],
      });
      if (state.done) enqueue.raise(state.result);
    }),
    goBack: enqueueActions(({ context, enqueue }) => {
      const taken = context.interview.replies.at(-1);
      const elsewhere = taken === undefined ? stepBack(context) : undefined;
      if (!context.prompt || (taken === undefined && !elsewhere)) return;
      enqueue.assign({ ...elsewhere, choices: [...context.choices, { at: placeOf(context) }] });
      if (taken === undefined) return enqueue.raise({ type: "left" });
      const { replies, prompt } = resume(dialogOf(context), context.interview.replies.slice(0, -1));
      const key = unsentKey({ ...context, ...changeInterview(context, { replies }), prompt });
      const unsent = { ...context.interview.unsent, [key]: taken };
      enqueue.assign({ ...changeInterview(context, { replies, unsent }), prompt, turn: context.turn + 1 });
    }),
    keepUnsent: assign(({ context }, text: string) => {
      if (context.prompt?.kind !== "text") return {};
      const kept = printable(text.slice(0, 2 * MAX_ANSWER_LENGTH));
      return changeInterview(context, { unsent: { ...context.interview.unsent, [unsentKey(context)]: kept } });
    }),
    noteProgress: assign(({ context }, { translation, known }: { translation: Translation; known: KnownReplies }) => ({
      ...changeInterview(context, { known }),
      ahead: translation,
    })),
    settle: assign(({ context }, translation?: Translation) => ({
      ...changeInterview(context, { draft: later(context).settle(context.interview, translation) }),
      ahead: undefined,
    })),
  },
});
