import type { Prompt } from "../dialog/prompt.ts";
import type { View, ViewSource } from "../dialog/view.ts";
import { QUESTIONS } from "../spec/answers.ts";
import { speaker } from "../wording/wording.ts";
import { type Context, currentQuestion, stepBack, unsentKey } from "./context.ts";
import type { InterviewActor } from "./drive.ts";
import { usesForm } from "./interview.ts";
import type { InterviewSnapshot } from "./machine.ts";
import { withUnsent } from "./replies.ts";

export function viewSource(actor: InterviewActor): ViewSource {
  const views = new WeakMap<InterviewSnapshot, View | undefined>();
  return {
    view: () => {
      const snapshot = actor.getSnapshot();
      if (!views.has(snapshot)) views.set(snapshot, viewOf(snapshot));
      return views.get(snapshot);
    },
    subscribe: (onChange) => {
      const subscription = actor.subscribe({ next: onChange, error: onChange });
      return () => subscription.unsubscribe();
    },
    send: (event) => {
      if (actor.getSnapshot().status === "active") actor.send(event);
    },
  };
}

export function viewOf(snapshot: InterviewSnapshot): View | undefined {
  if (snapshot.status !== "active") return undefined;
  const { context } = snapshot;
  const { interview, prompt, history } = context;
  const { language } = interview;
  if (!prompt) return { language, history, key: `wait/${context.turn}`, prompt: waiting(context), canGoBack: false };
  const asking = snapshot.matches("question");
  return {
    language,
    history,
    key: String(context.turn),
    prompt: withUnsent(prompt, interview.unsent[unsentKey(context)]),
    canGoBack: interview.replies.length > 0 || stepBack(context) !== undefined,
    ...(asking && {
      progress: { at: QUESTIONS.indexOf(currentQuestion(context)) + 1, of: QUESTIONS.length },
      understood: interview.name === undefined ? understood(context) : undefined,
      notice: notice(context),
    }),
  };
}

function waiting(context: Context): Prompt {
  const title = speaker(context.interview.language, "interview")("reading.title");
  return { kind: "wait", title, passages: context.later?.settledPassages(context) };
}

/** Says where answers go, before the first one is given and whenever one is changed. */
function notice(context: Context): string | undefined {
  const { interview, model, choices } = context;
  const say = speaker(interview.language, "interview");
  if (interview.formInstead) return undefined;
  if (choices.length > 0 && interview.name === undefined) return context.later?.failureAhead(context);
  if (usesForm(interview) || !model) return interview.replies.length > 0 ? undefined : say("notice.form");
  const { host, local } = model.destination;
  return say(local ? "notice.local" : "notice.hosted", { model: model.name, host });
}

function understood({ interview, ahead }: Context): string[] {
  const say = speaker(interview.language, "interview");
  const { trigger, reads, steps, exceptions, approvals, closing } = ahead?.job ?? interview.draft.job;
  const mishaps = [...steps.flatMap((step) => step.exceptions ?? []), ...exceptions];
  const parts = [
    ["trigger", [trigger?.text]],
    ["reads", reads.map((read) => read.text)],
    ["steps", steps.map((step) => step.text)],
    ["exceptions", mishaps.map((exception) => exception.when)],
    ["approvals", approvals.map((rule) => rule.text)],
    ["closing", [closing?.text]],
  ] as const;
  return parts.flatMap(([part, texts]) => {
    const list = [...new Set(texts)].filter((text) => text).join(part === "steps" ? " → " : "; ");
    return list ? [`${say(`${part}.label`)}: ${list}`] : [];
  });
}
