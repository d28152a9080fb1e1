import { type Model, ModelFailure, type Usage } from "./model.ts";

export interface UsageTotals {
  calls: number;
  inputTokens: number;
  outputTokens: number;
}

/** The same model, keeping count of what its calls use. A call that fails is paid for too. */
export function meteredModel(inner: Model, onUsage?: (usage: Usage) => void): { model: Model; usage(): UsageTotals } {
  const totals: UsageTotals = { calls: 0, inputTokens: 0, outputTokens: 0 };

  function count(usage: Usage): void {
    totals.inputTokens += usage.inputTokens;
    totals.outputTokens += usage.outputTokens;
    onUsage?.(usage);
  }

  async function counted<Reply extends { usage: Usage }>(ask: () => Promise<Reply>): Promise<Reply> {
    totals.calls++;
    try {
      const reply = await ask();
      count(reply.usage);
      return reply;
    } catch (error) {
      if (error instanceof ModelFailure && error.usage) count(error.usage);
      throw error;
    }
  }
  const complete: Model["complete"] = (request, signal) => counted(() => inner.complete(request, signal));
  const act: Model["act"] = (request, signal) => counted(() => inner.act(request, signal));
  return { model: { ...inner, complete, act }, usage: () => ({ ...totals }) };
}
