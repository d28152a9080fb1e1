import type { Cause, Verdict } from "../gate/judge.ts";
import type { FailureKind } from "../model/model.ts";
import type { Scalar } from "../spec/guard.ts";
import type { Outcome } from "../spec/spec.ts";

export type Facts = Record<string, Scalar>;

/** Where an exception is in the specification. With no `step`, it is one of those for any step. */
export interface ExceptionRef {
  step?: string;
  index: number;
}

/** What came of a call. `value` is as `resultValue` gives it. Only a simulation has `noData`. */
export type ToolOutcome =
  { outcome: "succeeded"; value: unknown } | { outcome: "failed" | "unknown"; detail: string } | { outcome: "noData" };

/** Why the run itself blocked a call, whatever the gate said. */
export type Bar = "repeatsUnknown" | "notRefreshed";

/** A held call. Its causes are all the requester's to answer, or none of them is. */
export interface Hold {
  kind: "hold";
  call: number;
  tool: string;
  args: unknown;
  causes: Cause[];
  approvers: string[];
}

/** What is wanted of a person. */
export type Need =
  | Hold
  | { kind: "question"; to?: string; question: string }
  | { kind: "task"; to: string; text: string }
  | { kind: "message" };

/** `id` is unique in its run. Round 0 is everything outside the repeat. */
export type Wait = Need & { id: number; round: number; step: string; ofRequester: boolean };

export interface Decision {
  approved: boolean;
  /** The way by which it came: from whoever the agent is talking to, or from someone with the standing to approve. */
  from: "requester" | "staff";
  by?: string;
  reason?: string;
}

/** A null text means that there is nobody to answer: the requester has gone. */
export interface Answer {
  text: string | null;
  by?: string;
}

export type HandOverCause = "chosen" | "exception" | "retries" | "unknownOutcome" | "atMost" | "unanswered";
export type FailureCause = "noToolCalls" | "stuck" | "turns" | "calls" | "time" | "money" | "model" | "abandoned";

/** Only `done` and `finished` (early, by an exception) mean that the job was done. */
export type Ending =
  | { kind: "done" | "finished" | "stopped" | "rejected" }
  | { kind: "handedOver"; cause: HandOverCause; to?: string; note?: string }
  | { kind: "noData"; tool: string; args: unknown }
  | { kind: "failed"; cause: FailureCause; failure?: FailureKind; detail?: string };

export type Refusal =
  | "arguments"
  | "notNow"
  | "wrongStep"
  | "facts"
  | "nothingSucceeded"
  | "noSuchException"
  | "alreadyRaised"
  | "sameItem"
  | "requesterGone"
  | "unread"
  | "overtaken";

export type Happening =
  | { kind: "roundBegan"; item: string }
  | { kind: "noMoreRounds" }
  | { kind: "stepBegan" }
  | { kind: "stepFinished"; facts: Facts; note?: string }
  | { kind: "stepSkipped"; cause: "condition" | "unknownFact" | "exception" }
  /** A call is judged again, under the same number, after each approval. `refresh` marks the run's own lookups. */
  | {
      kind: "call";
      call: number;
      tool: string;
      args: unknown;
      verdict: Verdict;
      causes: Cause[];
      bar?: Bar;
      approved?: true;
      refresh?: true;
    }
  | ({ kind: "result"; call: number; tool: string } & ToolOutcome)
  /** A move that had no effect and never reached the gate. */
  | { kind: "refused"; name: string; args: unknown; cause: Refusal; detail?: string }
  | { kind: "raised"; exception: ExceptionRef; when: string; then: Outcome; note?: string }
  | { kind: "waiting"; wait: Wait }
  | ({ kind: "decided"; wait: number; call: number; tool: string } & Decision)
  | ({ kind: "answered"; wait: number; need: Exclude<Need["kind"], "hold">; ofRequester: boolean } & Answer)
  /** `said` went to the requester. `wrote` is the model's plain text, which goes to nobody. */
  | { kind: "said" | "wrote" | "unsure"; text: string }
  /** Also for the rest of a batch at `atMost`, which ends nothing. */
  | { kind: "handedOver"; cause: HandOverCause; to?: string; note?: string }
  | { kind: "roundEnded" | "runEnded"; ending: Ending };

/** Events are only ever appended. Between rounds, `step` is the first of the repeat and `round` is 0. */
export type RunEvent = Happening & { step: string; round: number };
