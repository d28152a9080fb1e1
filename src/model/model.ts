import type { JsonSchema } from "../spec/tool.ts";
import type { CeilingKind } from "../store/settings.ts";
import type { TurnReply, TurnRequest } from "./turn.ts";

/** A request for one JSON value. */
export interface ModelRequest {
  /** Names the work in recordings and messages. It is not sent. */
  pass: string;
  system: string;
  /** Text that later requests repeat exactly, after the same `system` and `schema`: the prefix worth caching. */
  shared?: string;
  prompt: string;
  schema: JsonSchema;
  /** The longest reply that makes sense, not counting any thinking. */
  maxTokens: number;
}

export interface Usage {
  /** All of the input, whether or not it was cached. */
  inputTokens: number;
  outputTokens: number;
  cacheReadTokens?: number;
  cacheWriteTokens?: number;
}

export interface ModelReply {
  text: string;
  usage: Usage;
}

export interface Model {
  name: string;
  /** Where requests go, for telling the author. */
  destination: { host: string; local: boolean };
  /** Rejects with a `ModelFailure`, or with the signal's reason. */
  complete(request: ModelRequest, signal?: AbortSignal): Promise<ModelReply>;
  /** One turn with tools, which it is free not to call. Rejects as `complete` does. */
  act(request: TurnRequest, signal?: AbortSignal): Promise<TurnReply>;
}

export const FAILURE_KINDS = [
  "refused",
  "truncated",
  "invalid",
  "tooLong",
  "unauthorised",
  "unpaid",
  "unknownModel",
  "wrongAddress",
  "rateLimited",
  "rejected",
  "serverError",
  "timeout",
  "unreachable",
  "overCeiling",
  "unpriced",
] as const;

export type FailureKind = (typeof FAILURE_KINDS)[number];

/** A call that gave nothing usable. `message` is the server's own detail, and never holds a key. */
export class ModelFailure extends Error {
  constructor(
    readonly kind: FailureKind,
    detail = "",
    /** What the failed call used all the same. */
    readonly usage?: Usage,
  ) {
    super(detail);
  }
}

/** Says which ceiling: a simulation goes on past one run's, and stops at its own. */
export class OverCeiling extends ModelFailure {
  constructor(
    readonly ceiling: CeilingKind,
    detail: string,
  ) {
    super("overCeiling", detail);
  }
}

/** Sayback itself kept the call from leaving, for want of room under a ceiling or of a price. Commands exit 4. */
export function isRefusal({ kind }: { kind: FailureKind }): boolean {
  return kind === "overCeiling" || kind === "unpriced";
}
