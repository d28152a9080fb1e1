import { EXIT, Problem } from "../problem.ts";
import type { SavedConnection } from "../store/settings.ts";
import { oneLine } from "../text/printable.ts";
import { isLoopback } from "./connection.ts";
import { toFailure } from "./failures.ts";
import { type FailureKind, ModelFailure } from "./model.ts";
import { replyWithoutKey, safeDetail } from "./redact.ts";

const LISTING_SECONDS = 10;
const MAX_MODELS = 5000;

const LOAD = {
  anthropic: async () => (await import("./anthropic.ts")).anthropicModels,
  openai: async () => (await import("./openai.ts")).openaiModels,
};

/** The models that one server offers. It costs nothing, and is the one request that is not metered. */
export async function listModels(connection: SavedConnection, key: string | undefined): Promise<string[]> {
  const list = await LOAD[connection.provider]();
  const timeoutMs = LISTING_SECONDS * 1000;
  const deadline = AbortSignal.timeout(timeoutMs);
  const names: string[] = [];
  try {
    for await (const model of list({ ...connection, key, timeoutMs }, deadline)) {
      if (names.push(typeof model?.id === "string" ? model.id : "") >= MAX_MODELS) break;
    }
    return [...new Set(names.flatMap((name) => replyWithoutKey(oneLine(name), key) || []))];
  } catch (error) {
    // The SDKs trip over JSON of another shape.
    const known = error instanceof TypeError ? new ModelFailure("wrongAddress", "The reply is not a list.") : error;
    const { kind, message } = deadline.aborted ? new ModelFailure("timeout") : toFailure(known);
    const [cause, mend] = explain(kind, connection);
    throw new Problem(message ? `${cause} (${safeDetail(message, key)}).` : `${cause}.`, mend, EXIT.unavailable);
  }
}

function explain(kind: FailureKind, { baseUrl, keyVariable }: SavedConnection): [cause: string, mend: string] {
  const url = new URL(baseUrl);
  switch (kind) {
    case "unreachable":
      return [
        `Nothing answers at ${url.host}`,
        isLoopback(url) ? "Start the server, or check its port." : "Check the address and this machine's network.",
      ];
    case "timeout":
      return [`${url.host} gave no answer in ${LISTING_SECONDS} seconds`, "Restart the server, or try again later."];
    case "unauthorised":
      return [
        `${url.host} wants a valid key`,
        keyVariable ? `Put one in ${keyVariable}.` : "Give one with `sayback setup`.",
      ];
    case "unpaid":
      return [`The account at ${url.host} is out of credit`, "Add credit, or raise its limit with the provider."];
    case "rateLimited":
    case "serverError":
      return [`${url.host} is busy or in trouble`, "Try again in a minute."];
    default:
      return [`${baseUrl} gave no list of models`, "Check the address; most end in /v1."];
  }
}

/** Ollama adds ":latest" to a name, and Anthropic a date. */
export function isListed(model: string, names: string[]): boolean {
  return names.some((name) => name === model || name.replace(/(:latest|-\d{8})$/, "") === model);
}
