import { setTimeout as sleep } from "node:timers/promises";
import pLimit from "p-limit";
import { type Model, ModelFailure } from "../model/model.ts";

const FIRST_PAUSE_MS = 1000;
const LONGEST_PAUSE_MS = 60_000;
/** In a row, with no reply between them: about three minutes. */
const MAX_PAUSES = 8;
const REPLIES_FOR_ONE_MORE = 10;

/**
 * Gives models that share one pace. When the server says "too many", all wait, for twice as long each time, and half
 * as many go at once. The number creeps back as replies come.
 */
export function sharedPatience(most: number): (model: Model) => Model {
  const limit = pLimit(most);
  let [pauses, replies, resumeAt] = [0, 0, 0];

  function backOff(failure: ModelFailure, sentAt: number): void {
    // Requests that were already out when a pause began tell nothing new.
    if (sentAt < resumeAt) return;
    if (pauses === MAX_PAUSES) throw failure;
    resumeAt = performance.now() + Math.min(LONGEST_PAUSE_MS, FIRST_PAUSE_MS * 2 ** pauses++);
    limit.concurrency = Math.ceil(limit.concurrency / 2);
  }

  return (model) => ({
    ...model,
    act: async (request, signal) => {
      for (;;) {
        let sentAt = 0;
        try {
          const reply = await limit(async () => {
            while (performance.now() < resumeAt) await sleep(resumeAt - performance.now(), undefined, { signal });
            sentAt = performance.now();
            return model.act(request, signal);
          });
          pauses = 0;
          if (++replies % REPLIES_FOR_ONE_MORE === 0 && limit.concurrency < most) limit.concurrency++;
          return reply;
        } catch (error) {
          if (!(error instanceof ModelFailure && error.kind === "rateLimited")) throw error;
          backOff(error, sentAt);
        }
      }
    },
  });
}
