import { assign, type SnapshotFrom } from "xstate";
import { QUESTIONS } from "../spec/answers.ts";
import { changeInterview, initialContext, needsLater, takeAnswer } from "./context.ts";
import { interviewSetup, readingAhead } from "./machine-setup.ts";

const decision = interviewSetup.createStateConfig({
  on: {
    decided: {
      target: "routing",
      actions: assign(({ context, event }) => ({
        ...changeInterview(context, { draft: event.draft }),
        undo: [...context.undo, context.interview.draft],
      })),
    },
  },
});

/** What comes next depends on the stored interview alone, so that resuming one is starting the machine with it. */
export const interviewMachine = interviewSetup.createMachine({
  id: "interview",
  context: ({ input }) => initialContext(input),
  initial: "routing",
  invoke: {
    src: "loadLater",
    onDone: { actions: assign({ later: ({ event }) => event.output }) },
    onError: { target: ".failed", actions: assign({ error: ({ event }) => event.error }) },
  },
  on: {
    reply: { actions: { type: "takeReply", params: ({ event }) => event.value } },
    back: { actions: "goBack" },
    left: ".routing",
    typing: { actions: { type: "keepUnsent", params: ({ event }) => event.text } },
    progress: { actions: { type: "noteProgress", params: ({ event }) => event } },
    translated: { actions: { type: "noteProgress", params: ({ event }) => event } },
    crashed: { target: ".failed", actions: assign({ error: ({ event }) => event.error }) },
    change: {
      target: ".routing",
      actions: assign(({ context, event: { question } }) =>
        changeInterview(context, { changing: !question, asking: question ? [question] : [] }),
      ),
    },
    switchToForm: {
      target: ".routing",
      actions: assign(({ context }) => ({
        ...changeInterview(context, { form: true, asking: [...QUESTIONS], replies: [] }),
        ahead: undefined,
      })),
    },
    keep: ".kept",
  },
  states: {
    routing: {
      entry: assign({ prompt: undefined }),
      always: [
        { guard: "needsLater", target: "loading" },
        { guard: "needsTools", target: "tools" },
        { guard: "modelIsDown", target: "setback" },
        { guard: "hasQuestion", target: "question" },
        { guard: "needsName", target: "naming" },
        { guard: "isChanging", target: "changing" },
        { guard: "hasUnread", target: "trouble" },
        { guard: "hasNewAnswer", target: "reading" },
        { guard: "hasFollowUp", target: "followUp" },
        { guard: "hasChecklist", target: "checklist" },
        { target: "readBack" },
      ],
    },
    loading: { always: { guard: ({ context }) => !needsLater(context), target: "routing" } },
    question: {
      entry: { type: "ask", params: "question" },
      invoke: readingAhead,
      on: { answered: { target: "routing", actions: assign(({ context, event }) => takeAnswer(context, event)) } },
    },
    tools: {
      entry: { type: "ask", params: "tools" },
      on: { toolsChosen: { target: "routing", actions: assign({ catalogue: ({ event }) => event.catalogue }) } },
    },
    setback: {
      entry: { type: "ask", params: "setback" },
      on: {
        retry: { target: "routing", actions: assign({ warned: true, ahead: undefined }) },
      },
    },
    naming: {
      entry: { type: "ask", params: "naming" },
      invoke: readingAhead,
      on: {
        named: {
          target: "routing",
          actions: assign(({ context, event }) => changeInterview(context, { name: event.name })),
        },
      },
    },
    reading: {
      always: { guard: "hasNoModel", target: "routing", actions: { type: "settle", params: undefined } },
      invoke: { src: "translate", input: ({ context }) => context },
      on: {
        translated: {
          target: "routing",
          actions: [
            { type: "noteProgress", params: ({ event }) => event },
            { type: "settle", params: ({ event }) => event.translation },
          ],
        },
      },
    },
    trouble: {
      entry: { type: "ask", params: "trouble" },
      on: {
        retry: "reading",
        useForm: {
          target: "routing",
          actions: assign(({ context, event }) => changeInterview(context, { asking: event.parts, formInstead: true })),
        },
      },
    },
    followUp: { ...decision, entry: { type: "ask", params: "followUp" } },
    checklist: { ...decision, entry: { type: "ask", params: "checklist" } },
    readBack: { entry: { type: "ask", params: "readBack" }, on: { approve: "approved" } },
    changing: { entry: { type: "ask", params: "changing" } },
    approved: { type: "final" },
    kept: { type: "final" },
    failed: { type: "final" },
  },
});

export type InterviewSnapshot = SnapshotFrom<typeof interviewMachine>;
