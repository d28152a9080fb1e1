export type Args = Record<string, unknown>;

export interface Call {
  tool: string;
  args: Args;
}

export type CallOutcome = "succeeded" | "inFlight" | "unknown" | "failed" | "blocked" | "held";

export interface PastCall {
  tool: string;
  /** Left out by a what-if that only says that the call was made, about the same thing. */
  args?: Args;
  outcome: CallOutcome;
  /** As `resultValue` gives it. Left out when nobody knows it. */
  result?: unknown;
}

/** True unless the call is known to have changed nothing. */
export function mayHaveActed({ outcome }: PastCall): boolean {
  return outcome === "succeeded" || outcome === "inFlight" || outcome === "unknown";
}
