import type { Sentence } from "../dialog/prompt.ts";
import { everOpenTools } from "../spec/open-tools.ts";
import type { Read } from "../spec/spec.ts";
import { scheduleInWords } from "./schedule.ts";
import { listed, sentence, type Voice } from "./voice.ts";

export function triggerSentence({ say, spec, clause }: Voice): Sentence {
  const { kind, cron, timezone, text } = spec.trigger;
  const words =
    kind === "schedule" && cron
      ? say("trigger.timed", { schedule: scheduleInWords(cron, timezone, spec.language) })
      : say(`trigger.${kind}`, { told: String(text !== undefined), text: clause(text ?? "") });
  return sentence(words, spec.trigger);
}

/** What the agent consults, and what has to reach it some other way. */
export function readSentences(voice: Voice): Sentence[] {
  const { say, spec } = voice;
  const open = everOpenTools(spec);
  const served = spec.reads.filter(({ tool }) => tool !== undefined && open.has(tool));
  const unreached = spec.reads.filter(({ tool }) => tool !== undefined && !open.has(tool));
  const unserved = spec.reads.filter((read) => read.tool === undefined);
  const sourced = (reads: Read[], joint: "and" | "or"): string =>
    listed(
      say,
      reads.map((read) => `${voice.phrase(read.text)} (${sourceOf(voice, read)})`),
      joint,
    );
  const missing = unserved.map((read) => voice.phrase(read.text));
  return [
    served.length > 0 ? sentence(say("reads.served", { reads: sourced(served, "and") }), ...served) : [],
    unreached.length > 0 ? sentence(say("reads.unreached", { reads: sourced(unreached, "or") }), ...unreached) : [],
    missing.length > 0 ? sentence(say("reads.unserved", { reads: listed(say, missing, "or") }), ...unserved) : [],
  ].flat();
}

/** The step that names the tool, where that leaves no doubt; it saves describing the tool twice. */
function sourceOf(voice: Voice, { tool = "" }: Read): string {
  const index = voice.spec.steps.findIndex(({ reaches }) => reaches.length === 1 && reaches[0] === tool);
  return index < 0 ? voice.tools([tool], "and") : voice.say("stepNumber", { number: index + 1 });
}
