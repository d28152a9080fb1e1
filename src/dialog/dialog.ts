import type { PagePrompt, PickManyPrompt, PickPrompt, Prompt, Reply, TextPrompt } from "./prompt.ts";

/**
 * A run of prompts, written as a pure generator. Its whole state is the list of replies so far,
 * so going back is dropping the last one, and resuming is playing them again.
 */
export type Dialog<Result> = Generator<Prompt, Result, Reply>;

export type DialogState<Result> = { done: false; prompt: Prompt } | { done: true; result: Result };

export function play<Result>(dialog: Dialog<Result>, replies: Reply[]): DialogState<Result> {
  let state = dialog.next();
  for (const reply of replies) if (!state.done) state = dialog.next(reply);
  return state.done ? { done: true, result: state.value } : { done: false, prompt: state.value };
}

export function* askText(prompt: Omit<TextPrompt, "kind">): Dialog<string> {
  return ((yield { kind: "text", ...prompt }) as string).trim();
}

export function* pick<Value extends string = string>(prompt: Omit<PickPrompt, "kind">): Dialog<Value> {
  return (yield { kind: "pick", ...prompt }) as Value;
}

export function* pickMany(prompt: Omit<PickManyPrompt, "kind">): Dialog<string[]> {
  return (yield { kind: "pickMany", ...prompt }) as string[];
}

export function* showPage<Action extends string = string>(prompt: Omit<PagePrompt, "kind">): Dialog<Action> {
  return (yield { kind: "page", ...prompt }) as Action;
}
