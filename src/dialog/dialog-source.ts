import type { Language } from "../wording/languages.ts";
import { type Dialog, type DialogState, play } from "./dialog.ts";
import type { Prompt, Reply } from "./prompt.ts";
import type { View, ViewEvent, ViewSource } from "./view.ts";

/** A reply as it reads in the history: labels for values, and dots for a secret. */
export function replyInWords(prompt: Prompt, reply: Reply): string {
  if (prompt.kind === "text") return prompt.secret && reply ? "••••••••" : String(reply);
  const options = prompt.kind === "page" ? prompt.actions : prompt.kind === "wait" ? [] : prompt.options;
  const labels = options.filter(({ value }) => [reply].flat().includes(value)).map(({ label }) => label);
  return labels.join(", ") || "—";
}

/** Shows a dialog one prompt at a time. Going back, and then forward again, finds each answer as it was left. */
export class DialogSource<Result> implements ViewSource {
  state: DialogState<Result>;
  private readonly replies: Reply[] = [];
  private readonly remembered = new Map<string, Reply>();
  private readonly listeners = new Set<() => void>();
  private history: View["history"] = [];
  private current?: View;

  constructor(
    private readonly start: () => Dialog<Result>,
    private readonly language: Language,
  ) {
    this.state = this.replay();
  }

  view(): View | undefined {
    return this.current;
  }

  subscribe(onChange: () => void): () => void {
    this.listeners.add(onChange);
    return () => this.listeners.delete(onChange);
  }

  send(event: ViewEvent): void {
    if (!this.current) return;
    const { key, prompt } = this.current;
    if (event.type !== "back") this.remembered.set(key, event.type === "typing" ? event.text : event.value);
    if (event.type === "typing") return;
    if (event.type === "back") this.replies.pop();
    else {
      this.replies.push(event.value);
      this.history = [...this.history, { title: prompt.title, text: replyInWords(prompt, event.value) }];
    }
    this.state = this.replay();
    for (const listener of this.listeners) listener();
  }

  private replay(): DialogState<Result> {
    const state = play(this.start(), this.replies);
    this.current = state.done ? undefined : this.viewOf(state.prompt);
    return state;
  }

  private viewOf(asked: Prompt): View {
    const key = `${this.replies.length} ${asked.kind} ${asked.title}`;
    const initial = this.remembered.get(key);
    // A page that is come back to must be chosen from afresh.
    const prompt = initial === undefined || asked.kind === "page" ? asked : ({ ...asked, initial } as Prompt);
    return { language: this.language, key, history: this.history, prompt, canGoBack: this.replies.length > 0 };
  }
}
