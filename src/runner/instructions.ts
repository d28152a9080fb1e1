import standing from "../../prompts/agent.md?raw";
import { ruleInWords } from "../readback/rule.ts";
import { voiceOf } from "../readback/voice.ts";
import { stepsOf } from "../spec/elements.ts";
import type { Exception, Fact, Spec, Step } from "../spec/spec.ts";
import { FINISH, HAND_OVER, NEXT_ROUND } from "./control-tools.ts";
import { activeRound, type Course, exceptionAt, exceptionId, isReady, stepAt, toolsOpen } from "./course.ts";
import { asData } from "./data.ts";

const LANGUAGE_NAMES = { en: "English", pt: "Portuguese", es: "Spanish" };

// Every turn sends the rules, and wording them takes longer than all else that a turn does.
const worded = new WeakMap<Spec, string[]>();

/** The standing instructions and the job: the same for every run of a specification. */
export function instructionsFor(spec: Spec, opening = standing): string {
  const { name, trigger, reads, repeat, exceptions, closing, language } = spec;
  return paragraphs(
    opening.trim(),
    `# The job: ${name}\nIts language is ${LANGUAGE_NAMES[language]}.`,
    trigger.text && `It starts: ${trigger.text}`,
    trigger.kind === "conversation" && "It is a conversation with a requester.",
    section(
      "What it draws on",
      reads.map(({ text }) => `- ${text}`),
    ),
    section("Steps", stepsOf(spec).flatMap(stepLines)),
    repeat && `Steps "${repeat.from}" to "${repeat.through}" repeat, one round for each ${repeat.each}.`,
    section(
      "Exceptions at any step",
      exceptions.map((exception, index) => `- ${exceptionLine(exception, exceptionId({ index }))}`),
    ),
    section("Rules", ruleLines(spec)),
    closing && `The job is done when: ${closing.text}`,
  );
}

function ruleLines(spec: Spec): string[] {
  const voice = voiceOf(spec);
  const lines =
    worded.get(spec) ??
    (["never", "approvals"] as const).flatMap((list) =>
      spec[list].map((rule) => `- [${rule.guard ? "checked" : "yours to keep"}] ${ruleInWords(voice, list, rule)}`),
    );
  worded.set(spec, lines);
  return lines;
}

/** Where the run is, and what to do next. */
export function briefing(course: Course): string {
  const round = activeRound(course);
  if (course.state.ending) return "The run has ended. There is nothing more to do.";
  if (!isReady(course, round)) return "The run is waiting for a person. Nothing can be done until they answer.";
  if (round.repeating) {
    return `You are between rounds. Call ${NEXT_ROUND} with the next ${course.spec.repeat?.each}, or with noMore.`;
  }
  const { id, text, reaches, by } = stepAt(course, round);
  const place = `You are at step "${id}"${round.item ? ` of round ${round.number}, for ${asData(round.item)}` : ""}`;
  const { raised } = round.visit;
  if (raised) {
    const exception = exceptionAt(course, raised.ref);
    const left = exception.reaches?.filter((tool) => toolsOpen(course, round).has(tool)) ?? [];
    return paragraphs(
      `${place}, and have raised ${exceptionLine(exception, exceptionId(raised.ref))}`,
      `Its tools, each good for one success: ${left.join(", ") || "none left"}. Then call ${FINISH}, or ${HAND_OVER} if it cannot be done.`,
    );
  }
  if (by)
    return `${place}, which was for ${by} to do: ${text}\nRead their answer, then finish it or raise an exception.`;
  return `${place}: ${text}\n${reaches.length > 0 ? `Its tools: ${reaches.join(", ")}.` : "It needs no tool."}`;
}

function stepLines({ id, text, by, endsWhen, finds = [], onlyIf, exceptions = [] }: Step, place: number): string[] {
  const conditions = onlyIf?.map(({ fact, op, value, not }) => `${not ? "not " : ""}${fact} ${op} ${value}`);
  const details = [
    by && `Done by ${by}: it is handed to them for you.`,
    conditions?.length && `Skipped for you unless ${conditions.join(" and ")}.`,
    endsWhen && `Ends when: ${endsWhen}`,
    ...finds.map(factLine),
    ...exceptions.map((exception, index) => `Exception ${exceptionLine(exception, exceptionId({ step: id, index }))}`),
  ];
  return [`${place + 1}. "${id}": ${text}`, ...details.flatMap((line) => (line ? `  ${line}` : []))];
}

function factLine({ key, type, values, text }: Fact): string {
  return `Fact to report: ${key} (${values?.join(" | ") ?? type})${text ? `: ${text}` : ""}`;
}

function exceptionLine({ when, then, to, text }: Exception, id: string): string {
  const outcomes = {
    stop: "the case stops, unfinished",
    finish: "the case ends, done",
    handover: `the case goes to ${to ?? "a person"}`,
    ask: `your question goes to ${to ?? "a person"}, and the step resumes with their answer`,
    retry: "you try the step again",
    skip: `you skip to step "${to}"`,
    continue: "you carry on with the step",
  };
  return `${id}: if ${when}${text ? `, ${text}` : ""}; then ${outcomes[then]}.`;
}

function section(title: string, lines: string[]): string | false {
  return lines.length > 0 && [`## ${title}`, ...lines].join("\n");
}

function paragraphs(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join("\n\n");
}
