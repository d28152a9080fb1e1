import type { Dialog } from "../dialog/dialog.ts";
import type { Prompt, Reply } from "../dialog/prompt.ts";
import { MAX_ANSWER_LENGTH } from "../spec/answers.ts";
import { printable } from "../text/printable.ts";

/** An author's text as it is kept. A replacement character would make the file that holds it look damaged. */
export function keptText(text: string): string {
  return printable(text).replace(/[\uFFFD\p{Surrogate}]/gu, "?");
}

/** The reply as it may be kept, or undefined if it does not answer the prompt. */
export function acceptedReply(prompt: Prompt, reply: Reply): Reply | undefined {
  if (prompt.kind === "wait") return undefined;
  if (prompt.kind === "text") {
    if (typeof reply !== "string") return undefined;
    const text = keptText(reply);
    return text.length > MAX_ANSWER_LENGTH || prompt.check?.(text) ? undefined : text;
  }
  const offered = new Set((prompt.kind === "page" ? prompt.actions : prompt.options).map((option) => option.value));
  if (prompt.kind !== "pickMany") return typeof reply === "string" && offered.has(reply) ? reply : undefined;
  const fits = Array.isArray(reply) && reply.every((value) => offered.has(value)) && !prompt.check?.(reply);
  return fits ? reply : undefined;
}

/** The prompt, filled in with what the author had given before leaving it. */
export function withUnsent(prompt: Prompt, unsent: Reply | undefined): Prompt {
  if (prompt.kind === "pickMany") {
    if (!Array.isArray(unsent)) return prompt;
    return { ...prompt, initial: unsent.filter((value) => prompt.options.some((option) => option.value === value)) };
  }
  if (typeof unsent !== "string" || unsent === "") return prompt;
  return prompt.kind === "text" || prompt.kind === "pick" ? { ...prompt, initial: unsent } : prompt;
}

/** Plays stored replies for as long as they fit: what a dialog asks may have changed since they were given. */
export function resume(dialog: Dialog<unknown>, stored: Reply[]): { replies: Reply[]; prompt: Prompt } {
  const replies: Reply[] = [];
  let prompt = dialog.next().value as Prompt;
  for (const reply of stored) {
    const next = acceptedReply(prompt, reply) === undefined ? undefined : dialog.next(reply);
    if (!next || next.done) break;
    replies.push(reply);
    prompt = next.value;
  }
  return { replies, prompt };
}
