import { setTimeout as sleep } from "node:timers/promises";
import pLimit from "p-limit";
import { type Connection, isLoopback, type Meter, type Send } from "./connection.ts";
import { retryDelayMs, toFailure } from "./failures.ts";
import { isRefusal, type Model, ModelFailure, type ModelReply } from "./model.ts";
import { replyWithoutKey, safeDetail } from "./redact.ts";
import { decodeTurn } from "./turn.ts";

type Request = Parameters<Send>[0];

const MAX_CONCURRENT_REQUESTS = 6;

const LOAD = {
  anthropic: async (connection: Connection) => (await import("./anthropic.ts")).anthropicSender(connection),
  openai: async (connection: Connection) => (await import("./openai.ts")).openaiSender(connection),
};

/** A model on a server, once it is given a meter. All share one queue and one SDK, which the first request loads. */
export function liveModel(connection: Connection, concurrency = MAX_CONCURRENT_REQUESTS): (meter: Meter) => Model {
  const url = new URL(connection.baseUrl);
  const limit = pLimit(concurrency);
  let sender: Promise<Send> | undefined;

  async function tryOnce(request: Request, signal: AbortSignal, meter: Meter): Promise<ModelReply> {
    sender ??= LOAD[connection.provider](connection);
    const send = await sender;
    signal.throwIfAborted();
    // Not AbortSignal.any or timeout: Node keeps those while they have a listener, and the SDKs never remove theirs.
    const stop = new AbortController();
    const abort = (): void => stop.abort(signal.reason);
    const deadline = setTimeout(abort, connection.timeoutMs);
    signal.addEventListener("abort", abort);
    try {
      return await send(request, stop.signal, meter);
    } catch (error) {
      const isLate = stop.signal.aborted && !signal.aborted;
      throw isLate ? new ModelFailure("timeout", `No reply in ${connection.timeoutMs / 1000} s.`) : error;
    } finally {
      clearTimeout(deadline);
      signal.removeEventListener("abort", abort);
    }
  }

  async function tryUntilSettled(request: Request, signal: AbortSignal, meter: Meter): Promise<ModelReply> {
    for (let retries = 0; ; retries++) {
      try {
        const { text, usage } = await limit(tryOnce, request, signal, meter);
        if (!text.trim()) throw new ModelFailure("invalid", "The reply was empty.", usage);
        return { text: replyWithoutKey(text, connection.key), usage };
      } catch (error) {
        const failure = toFailure(error);
        if (isRefusal(failure)) throw failure;
        const { kind, message, usage } = failure;
        const delay = retryDelayMs(kind, error, retries);
        if (delay === undefined) throw new ModelFailure(kind, safeDetail(message, connection.key), usage);
        await sleep(delay, undefined, { signal });
      }
    }
  }

  return (meter) => ({
    name: connection.model,
    destination: { host: url.host, local: isLoopback(url) },
    complete: (request, signal) => untilAborted((own) => tryUntilSettled(request, own, meter), signal),
    act: (request, signal) => untilAborted((own) => tryUntilSettled(request, own, meter), signal).then(decodeTurn),
  });
}

/** A request that is still waiting its turn is given up at once too. */
async function untilAborted<T>(work: (signal: AbortSignal) => Promise<T>, signal?: AbortSignal): Promise<T> {
  signal?.throwIfAborted();
  // A signal of its own, since Node warns when more than ten listeners share one.
  const own = AbortSignal.any(signal ? [signal] : []);
  let abort = (): void => {};
  return new Promise<T>((resolve, reject) => {
    abort = () => reject(own.reason);
    own.addEventListener("abort", abort);
    work(own).then(resolve, reject);
  }).finally(() => own.removeEventListener("abort", abort));
}
