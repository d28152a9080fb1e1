import { fieldName } from "../readback/fields.ts";
import { ruleSentence } from "../readback/rule.ts";
import { listed, voiceOf } from "../readback/voice.ts";
import type { Rule, Spec } from "../spec/spec.ts";
import { oneLine } from "../text/printable.ts";
import { speaker } from "../wording/wording.ts";
import { blocks, type Cause, type Judgement, type RuleCause } from "./judge.ts";
import type { Doubt, Source } from "./truth.ts";

/** A judgement in the agent's own voice and its author's language. A blocked call gives only what blocks it. */
export function reasonFor(spec: Spec, tool: string, { verdict, causes }: Judgement): string {
  const decisive = verdict === "block" ? causes.filter(blocks) : causes;
  const sentences = decisive.flatMap((cause) => causeSentences(spec, tool, cause));
  const say = speaker(spec.language, "gate");
  return oneLine([say(`verdict.${verdict}`), ...new Set(sentences)].join(" "));
}

function causeSentences(spec: Spec, tool: string, cause: Cause): string[] {
  const say = speaker(spec.language, "gate");
  switch (cause.kind) {
    case "rule":
      return ruleSentences(spec, cause);
    case "arguments": {
      const { kind, arg } = cause.fault;
      if (kind === "brokenSchema") return [say("arguments.brokenSchema")];
      return [arg === undefined ? say("arguments.unfit") : say(`arguments.${kind}`, { name: fieldName(arg) })];
    }
    case "notOpen":
      return [say(spec.tools.some(({ name }) => name === tool) ? "notOpen" : "noSuchTool")];
    default:
      return [say(cause.kind)];
  }
}

function ruleSentences(spec: Spec, { rule: { list, index }, doubts }: RuleCause): string[] {
  const rule = spec[list][index] as Rule;
  return [ruleSentence(spec, list, rule), ...doubts.map((doubt) => doubtSentence(spec, doubt))];
}

function doubtSentence(spec: Spec, doubt: Doubt): string {
  const say = speaker(spec.language, "gate");
  if ("within" in doubt) return say(`doubt.${doubt.kind}`);
  if ("source" in doubt) return say(`doubt.${doubt.kind}`, { what: sourceInWords(spec, doubt.source) });
  const voice = voiceOf(spec);
  const same = "same" in doubt ? doubt.same : [];
  const names = listed(
    voice.say,
    same.map((arg) => fieldName(arg)),
    "and",
  );
  return say(`doubt.${doubt.kind}`, { lookup: voice.tools(doubt.tools, "or"), count: same.length, names });
}

function sourceInWords(spec: Spec, source: Source): string {
  if ("arg" in source) return fieldName(source.arg);
  const say = speaker(spec.language, "gate");
  const lookup = voiceOf(spec).tools(source.result, "or");
  return source.field
    ? say("source.field", { name: fieldName(source.field), lookup })
    : say("source.result", { lookup });
}
