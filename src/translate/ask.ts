import * as z from "zod";
import { ModelFailure, type ModelRequest } from "../model/model.ts";
import type { JsonSchema } from "../spec/tool.ts";
import { digest } from "../text/digest.ts";
import type { Pass } from "./pass.ts";
import type { KnownReplies, TranslatorOptions } from "./translation.ts";

export type Ask = <Shape, Result>(pass: Pass<Shape, Result>) => Promise<Result>;

/** Runs passes, sending no request twice: a known reply is reused, and one in flight is joined. */
export class Asker {
  readonly known: KnownReplies;
  private readonly inFlight = new Map<string, Promise<string>>();

  constructor(private readonly options: TranslatorOptions) {
    this.known = { ...options.known };
  }

  /** Within one round a failure stands. The next round tries the request again. */
  round(): Ask {
    const replies = new Map<string, Promise<string>>();
    return async (pass) => {
      const request = toRequest(pass);
      const key = digest(request);
      const reply = replies.get(key) ?? this.replyTo(request, key);
      replies.set(key, reply);
      const text = await reply;
      const result = pass.read(parseReply(text, pass.shape));
      this.known[key] = text;
      return result;
    };
  }

  private async replyTo(request: ModelRequest, key: string): Promise<string> {
    const reply = this.known[key] ?? this.inFlight.get(key);
    if (reply !== undefined) return reply;
    const sent = this.options.model.complete(request, this.options.signal).then(({ text }) => text);
    this.inFlight.set(key, sent);
    return sent.finally(() => this.inFlight.delete(key));
  }
}

function toRequest<Shape, Result>({
  name,
  system,
  shared,
  prompt,
  shape,
  maxTokens,
}: Pass<Shape, Result>): ModelRequest {
  return { pass: name, system, ...(shared && { shared }), prompt, schema: toSchema(shape), maxTokens };
}

/** Zod's own `reused: "ref"` gives even a bare string a definition; here only what carries an `id` gets one. */
function toSchema(shape: z.ZodType): JsonSchema {
  const { $schema: _, ...schema } = z.toJSONSchema(shape);
  return schema;
}

/** Not every server holds a model to the schema. An item of a list that breaks it is dropped, and its words go unplaced. */
function parseReply<Shape>(text: string, shape: z.ZodType<Shape>): Shape {
  const reply = parseJson(text);
  const broken = shape.safeParse(reply).error?.issues ?? [];
  const isBroken = (list: string, index: number): boolean =>
    broken.some(({ path }) => path[0] === list && path[1] === index);
  const sound = Object.entries(reply).map(([key, value]) => [
    key,
    Array.isArray(value) ? value.filter((_, index) => !isBroken(key, index)) : value,
  ]);
  const parsed = shape.safeParse(Object.fromEntries(sound));
  if (!parsed.success) throw new ModelFailure("invalid");
  return parsed.data;
}

function parseJson(text: string): object {
  try {
    // Models write null for a field that they mean to leave out.
    return Object(JSON.parse(text, (_, value) => value ?? undefined));
  } catch {
    throw new ModelFailure("invalid");
  }
}
