import type OpenAI from "openai";
import { notACompletion } from "./failures.ts";
import { type FailureKind, ModelFailure, type ModelReply, type ModelRequest, type Usage } from "./model.ts";

/** Half the smallest context in use: a count below this is no sign of a full one. */
const FEWEST_TOKENS_WHEN_FULL = 1024;
/** Tokenizers split at least here: a word with the mark before it, a number, a run of marks. */
const TOKEN_BOUNDARY = /[^\s\p{L}\p{N}]?\p{L}+|\p{N}+|[^\s\p{L}\p{N}]+/gu;
/** Slack for the tokenizers that join more than that. */
const FEWEST_TOKENS_PER_PIECE = 0.8;
/** And for the servers that only estimate a count from the length. */
const MOST_LETTERS_PER_TOKEN = 5;
/** Some chat templates write the opening tag themselves. */
const THINKING = /^(<think>.*?|[^{]*?)<\/think>/s;
const FENCE = "```";

/** What an OpenAI-compatible server sent back. */
export interface Completion extends ModelReply {
  /** Whether the model spent tokens on thinking. */
  thought: boolean;
  failure?: { kind: FailureKind; detail: string };
}

type Message = OpenAI.ChatCompletionMessage & { reasoning?: string; reasoning_content?: string };

export function readCompletion(
  body: OpenAI.ChatCompletion | undefined,
  request: ModelRequest,
  limit: number,
): Completion {
  const choice = body?.choices?.[0];
  if (!choice?.message) throw notACompletion(body);
  const message: Message = choice.message;
  const content = typeof message.content === "string" ? message.content.trim() : "";
  const usage = readUsage(body);
  const reasoning =
    message.reasoning || message.reasoning_content || body?.usage?.completion_tokens_details?.reasoning_tokens;
  return {
    text: unwrapped(content),
    usage,
    thought: Boolean(reasoning) || !content || content.startsWith("<think>"),
    failure: unreadPrompt(request, usage) ?? unfinished(choice, usage, limit),
  };
}

export function readUsage(body: OpenAI.ChatCompletion | undefined): Usage {
  const cacheReadTokens = body?.usage?.prompt_tokens_details?.cached_tokens ?? 0;
  const inputTokens = body?.usage?.prompt_tokens ?? 0;
  // Some servers count thinking in the total alone.
  const outputTokens = Math.max(body?.usage?.completion_tokens ?? 0, (body?.usage?.total_tokens ?? 0) - inputTokens);
  return { inputTokens, outputTokens, ...(cacheReadTokens > 0 && { cacheReadTokens }) };
}

/** `earlier` is what a first try at the same request used. */
export function toReply({ text, usage, failure }: Completion, earlier?: Usage): ModelReply {
  const total = {
    ...usage,
    inputTokens: usage.inputTokens + (earlier?.inputTokens ?? 0),
    outputTokens: usage.outputTokens + (earlier?.outputTokens ?? 0),
  };
  if (failure) throw new ModelFailure(failure.kind, failure.detail, total);
  return { text, usage: total };
}

/** Ollama drops what does not fit, down to half its context, and answers anyway. Only its count gives that away. */
function unreadPrompt({ system, shared = "", prompt }: ModelRequest, { inputTokens }: Usage): Completion["failure"] {
  const text = [system, shared, prompt].join("\n");
  const pieces = text.match(TOKEN_BOUNDARY)?.length ?? 0;
  const fewest = Math.floor(Math.min(pieces * FEWEST_TOKENS_PER_PIECE, text.length / MOST_LETTERS_PER_TOKEN));
  if (inputTokens < FEWEST_TOKENS_WHEN_FULL || inputTokens >= fewest) return undefined;
  return { kind: "tooLong", detail: `The server read ${inputTokens} tokens of a prompt of at least ${fewest}.` };
}

function unfinished(choice: OpenAI.ChatCompletion.Choice, usage: Usage, limit: number): Completion["failure"] {
  if (choice.message.refusal || choice.finish_reason === "content_filter") {
    return { kind: "refused", detail: String(choice.message.refusal || choice.finish_reason) };
  }
  if (choice.finish_reason !== "length") return undefined;
  const total = usage.inputTokens + usage.outputTokens;
  return usage.outputTokens < limit && total >= FEWEST_TOKENS_WHEN_FULL
    ? { kind: "tooLong", detail: `The context filled up at ${total} tokens.` }
    : { kind: "truncated", detail: `The reply reached its limit of ${limit} tokens.` };
}

/** A server that ignores the schema lets a model think aloud first, and fence its JSON. */
function unwrapped(content: string): string {
  const answer = content.replace(THINKING, "").trim();
  const [open, close] = [answer.indexOf(FENCE), answer.lastIndexOf(FENCE)];
  if (answer.startsWith("{") || open === close) return answer;
  return answer
    .slice(open + FENCE.length, close)
    .replace(/^json/i, "")
    .trim();
}
