import { askText, type Dialog, showPage } from "../dialog/dialog.ts";
import type { Passage } from "../dialog/prompt.ts";
import { storyOf } from "../rehearsal/story.ts";
import { storyToPassages } from "../rehearsal/story-text.ts";
import type { Course } from "../runner/course.ts";
import type { Item } from "../store/inbox.ts";
import { speaker } from "../wording/wording.ts";
import { itemInWords } from "./item-words.ts";

export const ACTIONS = {
  hold: ["approve", "reject"],
  question: ["answer"],
  task: ["answer"],
  handOver: ["done"],
  failure: ["done"],
} as const;

export type Action = (typeof ACTIONS)[Item["kind"]][number];

export interface Choice {
  action: Action;
  /** The reason for a rejection, or the answer. */
  text?: string;
}

export function asPassages(lines: string[]): Passage[] {
  return lines.map((text) => ({ sentences: [{ text }] }));
}

/** Undefined is "later". No action is a default, so that a stray Enter decides nothing. */
export function* itemDialog(course: Course, item: Item): Dialog<Choice | undefined> {
  const { spec, state } = course;
  const say = speaker(spec.language, "running");
  const title = say("item.title", { id: item.id, name: spec.name });
  const option = (value: Action | "story" | "later" | "back"): { value: string; label: string } => ({
    value,
    label: say(`action.${value}`),
  });
  const actions = [...ACTIONS[item.kind], "story" as const, "later" as const].map(option);
  const { headline, values, why, context } = itemInWords(course, item);
  for (;;) {
    const action = yield* showPage<Action | "story" | "later">({
      title,
      passages: asPassages([headline, ...values, ...why, ...context]),
      actions,
    });
    if (action === "later") return undefined;
    if (action !== "story") return { action, text: yield* textFor(course, action) };
    const passages = storyToPassages(storyOf(spec, state.events));
    yield* showPage({ title: say("story.title"), passages, actions: [option("back")], initial: "back" });
  }
}

export function* textFor({ spec }: Course, action: Action): Dialog<string | undefined> {
  if (action !== "reject" && action !== "answer") return undefined;
  const say = speaker(spec.language, "running");
  const check = (text: string): string | undefined => (text.trim() ? undefined : say("ask.empty"));
  return yield* askText({ title: say(`ask.${action}`), lines: "prose", check });
}
