import stringify from "safe-stable-stringify";
import * as z from "zod";
import { Problem } from "../problem.ts";
import { digest } from "../text/digest.ts";
import { oneLine } from "../text/printable.ts";
import { FAILURE_KINDS, type Model, ModelFailure, type ModelReply, type ModelRequest } from "./model.ts";
import { asRecorded, decodeTurn, encodeTurn } from "./turn.ts";

const EXCERPT_LENGTH = 100;
const RECORD_AGAIN = "The answers, the tools or Sayback's prompts have changed. Make a new recording with --record.";

const tokens = z.int().nonnegative();
const usageSchema = z.strictObject({
  inputTokens: tokens,
  outputTokens: tokens,
  cacheReadTokens: tokens.optional(),
  cacheWriteTokens: tokens.optional(),
});

/** One request, and what came of it. */
export const exchangeSchema = z
  .strictObject({
    request: z.strictObject({
      pass: z.string(),
      system: z.string(),
      shared: z.string().optional(),
      prompt: z.string(),
      schema: z.record(z.string(), z.unknown()),
      maxTokens: tokens,
    }),
    reply: z.string().optional(),
    failure: z.strictObject({ kind: z.enum(FAILURE_KINDS), detail: z.string() }).optional(),
    usage: usageSchema.optional(),
  })
  .refine(({ reply, failure }) => (reply === undefined) !== (failure === undefined), "give a reply or a failure");

export type Exchange = z.infer<typeof exchangeSchema>;

/** The same model, keeping each call that ends in a reply or a `ModelFailure`. */
export function recordingModel(inner: Model): { model: Model; exchanges(): Exchange[] } {
  const calls: { order: string; exchange?: Exchange }[] = [];

  async function kept(request: ModelRequest, ask: () => Promise<ModelReply>): Promise<ModelReply> {
    const call: (typeof calls)[number] = { order: `${request.pass} ${digest(request)}` };
    calls.push(call);
    try {
      const reply = await ask();
      call.exchange = { request, reply: reply.text, usage: reply.usage };
      return reply;
    } catch (error) {
      if (error instanceof ModelFailure) {
        call.exchange = { request, failure: { kind: error.kind, detail: error.message }, usage: error.usage };
      }
      throw error;
    }
  }
  const complete: Model["complete"] = (request, signal) => kept(request, () => inner.complete(request, signal));
  const act: Model["act"] = (request, signal) =>
    kept(asRecorded(request), () => inner.act(request, signal).then(encodeTurn)).then(decodeTurn);

  function exchanges(): Exchange[] {
    // The sort is stable, so the tries of one request stay in the order in which they were made.
    const sorted = calls.toSorted((a, b) => Number(a.order > b.order) - Number(a.order < b.order));
    // Through JSON, so that no two parts are the same object, which YAML would write as an alias.
    return JSON.parse(JSON.stringify(sorted.flatMap((call) => call.exchange ?? [])));
  }

  return { model: { ...inner, complete, act }, exchanges };
}

/** Answers from a recording. A request gets its recorded outcomes in order, and from then on the last. */
export function replayModel(name: string, exchanges: Exchange[]): Model {
  const outcomes = new Map<string, Exchange[]>();
  for (const exchange of exchanges) {
    const key = digest(exchange.request);
    outcomes.set(key, [...(outcomes.get(key) ?? []), exchange]);
  }

  const complete: Model["complete"] = async (request, signal) => {
    signal?.throwIfAborted();
    const left = outcomes.get(digest(request)) ?? [];
    const exchange = left.length > 1 ? left.shift() : left[0];
    if (!exchange) throw mismatch(request, exchanges);
    const { reply = "", failure, usage } = exchange;
    if (failure) throw new ModelFailure(failure.kind, oneLine(failure.detail), usage);
    return { text: reply, usage: usage ?? { inputTokens: 0, outputTokens: 0 } };
  };
  const act: Model["act"] = (request, signal) => complete(asRecorded(request), signal).then(decodeTurn);
  return { name, destination: { host: "replay", local: true }, complete, act };
}

interface Line {
  place: string;
  text: string;
}

function mismatch(request: ModelRequest, exchanges: Exchange[]): Problem {
  const asked = linesOf(request);
  const askedTexts = new Set(asked.map((line) => line.text));
  const strangeness = (lines: Line[]): number => lines.filter((line) => !askedTexts.has(line.text)).length;
  const [nearest] = exchanges
    .filter((exchange) => exchange.request.pass === request.pass)
    .map((exchange) => linesOf(exchange.request))
    .sort((a, b) => strangeness(a) - strangeness(b));
  if (!nearest) return new Problem(`The recording has no request for the pass "${request.pass}".`, RECORD_AGAIN);

  const index = asked.findIndex(({ place, text }, at) => place !== nearest[at]?.place || text !== nearest[at]?.text);
  const [now, recorded] = [asked[index], nearest[index]];
  const column = now?.text.split("").findIndex((letter, at) => letter !== recorded?.text[at]) ?? 0;
  const from = Math.max(0, (column < 0 ? (now?.text.length ?? 0) : column) - EXCERPT_LENGTH / 2);
  const excerpt = (line?: Line): string => oneLine(line?.text.slice(from, from + EXCERPT_LENGTH) ?? "");
  return new Problem(
    [
      `The request for the pass "${request.pass}" is not the recorded one. It first differs at ${now?.place}:`,
      `  recorded: ${excerpt(recorded)}`,
      `  now:      ${excerpt(now)}`,
    ].join("\n"),
    RECORD_AGAIN,
  );
}

function linesOf({ system, shared, prompt, schema, maxTokens }: ModelRequest): Line[] {
  const parts = { system, shared, prompt, schema: stringify(schema, null, 1), maxTokens: String(maxTokens) };
  return Object.entries(parts).flatMap(([part, whole]) =>
    [...(whole?.split("\n") ?? []), `(the end of ${part})`].map((text, at) => ({
      place: `line ${at + 1} of ${part}`,
      text,
    })),
  );
}
