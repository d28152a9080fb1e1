import { stepsOf } from "../spec/elements.ts";
import type { Exception, Spec, Step } from "../spec/spec.ts";
import { factConditionInWords } from "./facts.ts";
import { numberInWords } from "./figures.ts";
import { triggerSentence } from "./opening.ts";
import { closingInWords, isRepeated, outcomeInWords, repeatedRange } from "./steps.ts";
import { hanging } from "./text.ts";
import { listed, type Voice, voiceOf } from "./voice.ts";

const MAX_WIDTH = 60;
const ROUND_MARGIN = "┃ ";

/** The steps down a line, with what may go wrong branching off it and a bar beside those that repeat. */
export function diagramOf(spec: Spec, available = MAX_WIDTH): string {
  const voice = voiceOf(spec);
  const { say } = voice;
  const width = Math.min(available, MAX_WIDTH);
  const [from, through] = repeatedRange(spec);
  const lines = [...entry("● ", "│ ", triggerSentence(voice).text, width), "│"];
  for (const [index, step] of stepsOf(spec).entries()) {
    const inRound = isRepeated(spec, index);
    const margin = inRound ? ROUND_MARGIN : "";
    if (spec.repeat && index === from) {
      const rounds = { each: voice.phrase(spec.repeat.each), atMost: numberInWords(voice, spec.repeat.atMost) };
      lines.push(...entry("┏━ ", "┃  ", say("diagram.forEach", rounds), width));
    }
    lines.push(...stepLines(voice, step, index, inRound, width - margin.length).map((line) => margin + line));
    if (index === through) lines.push(...entry("┗━ ", "│  ", say("diagram.again", { number: from + 1 }), width), "│");
    else lines.push(`${margin}│`);
  }
  lines.push(
    ...entry("■ ", "  ", spec.closing ? closingInWords(voice, spec.closing.text) : say("diagram.done"), width),
  );
  if (spec.exceptions.length > 0) lines.push("", ...entry("", "", `${say("diff.anywhere")}:`, width));
  return [...lines, ...spec.exceptions.flatMap((exception) => branch(voice, exception, width))].join("\n");
}

function stepLines(voice: Voice, step: Step, index: number, inRound: boolean, width: number): string[] {
  const { say } = voice;
  const conditions = (step.onlyIf ?? []).map((condition) => factConditionInWords(voice, condition));
  const notes = [
    ...(step.by ? [say("diagram.by", { person: voice.person(step.by) })] : []),
    ...(conditions.length > 0 ? [say("diagram.onlyIf", { conditions: listed(say, conditions, "and") })] : []),
  ];
  const number = `${index + 1}. `;
  const rail = "│".padEnd(number.length);
  return [
    ...entry(number, rail, voice.action(step.text), width),
    ...notes.flatMap((note) => entry(rail, rail, `(${note})`, width)),
    ...(step.exceptions ?? []).flatMap((exception) => branch(voice, exception, width, inRound)),
  ];
}

function branch(voice: Voice, exception: Exception, width: number, inRound?: boolean): string[] {
  const outcomes = [
    ...(exception.text ? [voice.action(exception.text)] : []),
    outcomeInWords(voice, exception, inRound),
  ];
  return [
    ...entry("├─ ", "│  ", voice.say("diagram.if", { when: voice.clause(exception.when) }), width),
    ...outcomes.flatMap((outcome) => entry("│  → ", "│    ", outcome, width)),
  ];
}

/** `rail` stands in for `mark` on the lines after the first, and is as wide. */
function entry(mark: string, rail: string, text: string, width: number): string[] {
  return hanging(text, width, mark)
    .split("\n")
    .map((line, index) => (index === 0 ? line : rail + line.slice(rail.length)));
}
