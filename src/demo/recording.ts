import * as z from "zod";
import type { Model, ModelReply, ModelRequest } from "../model/model.ts";
import { asRecorded, decodeTurn, encodeTurn } from "../model/turn.ts";
import { Problem } from "../problem.ts";
import { parseShaped } from "../spec/document.ts";
import { readText } from "../store/files.ts";
import { digest } from "../text/digest.ts";

export const RECORDING_FILE = "demo-recording.json";
const MAX_MEGABYTES = 10;

const recordingSchema = z.strictObject({
  model: z.string(),
  /** How it was made. The demo shows this. */
  note: z.string(),
  /** By the digest of the request. The requests themselves would be a hundred times the size. */
  replies: z.record(z.string(), z.string()),
});

export type Recording = z.infer<typeof recordingSchema>;

export function readRecording(path: string): Recording {
  return parseShaped(readText(path, MAX_MEGABYTES), path, recordingSchema);
}

/** Answers from `replies`, and otherwise from `live`. `used` holds each request's reply, by digest. */
export function recordedModel(
  name: string,
  replies: Recording["replies"],
  live?: Model,
): Model & { used: Map<string, Promise<string>> } {
  const used = new Map<string, Promise<string>>();

  async function reply(request: ModelRequest, ask: (model: Model) => Promise<ModelReply>): Promise<ModelReply> {
    const key = digest(request);
    const find = async (): Promise<string> => {
      if (replies[key] !== undefined) return replies[key];
      if (live) return (await ask(live)).text;
      throw new Problem(
        "The recording was made for another version of Sayback.",
        "Refresh it with `npm run record:demo`.",
      );
    };
    const text = used.get(key) ?? find();
    used.set(key, text);
    return { text: await text, usage: { inputTokens: 0, outputTokens: 0 } };
  }

  return {
    name,
    used,
    destination: live?.destination ?? { host: "recording", local: true },
    complete: (request) => reply(request, (model) => model.complete(request)),
    act: (request) => reply(asRecorded(request), (model) => model.act(request).then(encodeTurn)).then(decodeTurn),
  };
}
