import { type FailureKind, type Model, ModelFailure, type Usage } from "../model/model.ts";
import type { TurnReply, TurnRequest } from "../model/turn.ts";
import { keptContent, type Place, writeContent } from "../store/content.ts";
import { digest } from "../text/digest.ts";

/** A failure that used tokens was paid for, and is kept like a reply. */
type Kept = { reply: TurnReply } | { failure: FailureKind; detail: string; usage: Usage };

export interface Keeping {
  /** From `casePlace`, so that a case's replies are erased with it. */
  place: Place;
  /** Asks the model every time, and leaves what is kept as it is. */
  afresh?: boolean;
}

/** The same model, asked only what it has not answered before. `onTurn` hears of every turn, kept or fresh. */
export function withKeptReplies(
  model: Model,
  { place, afresh }: Keeping,
  onTurn: (usage: Usage, isFresh: boolean) => void,
): Model {
  const asked = new Map<string, number>();

  async function ask(request: TurnRequest, signal?: AbortSignal): Promise<Kept> {
    try {
      return { reply: await model.act(request, signal) };
    } catch (error) {
      if (!(error instanceof ModelFailure && error.usage)) throw error;
      return { failure: error.kind, detail: error.message, usage: error.usage };
    }
  }

  const act: Model["act"] = async (request, signal) => {
    const key = digest([model.name, request]);
    // A run that makes the same request twice is hoping for another answer.
    asked.set(key, (asked.get(key) ?? 0) + 1);
    const name = `reply/${key}/${asked.get(key)}`;
    const known = afresh ? undefined : keptContent<Kept>(place, name);
    const kept = known ?? (await ask(request, signal));
    if (!known && !afresh) writeContent(place, name, kept);
    onTurn("reply" in kept ? kept.reply.usage : kept.usage, !known);
    if ("reply" in kept) return kept.reply;
    throw new ModelFailure(kept.failure, kept.detail, kept.usage);
  };
  return { ...model, act };
}
