import * as z from "zod";
import citing from "../../prompts/citing.md?raw";
import type { Answers } from "../spec/answers.ts";
import type { Step } from "../spec/spec.ts";
import { oneLine } from "../text/printable.ts";
import type { Language } from "../wording/languages.ts";
import type { Transcript } from "./transcript.ts";

/** One model call: what is asked, the shape of the reply, and what code makes of it. */
export interface Pass<Shape, Result> {
  name: string;
  system: string;
  shared?: string;
  prompt: string;
  shape: z.ZodType<Shape>;
  maxTokens: number;
  /** Throws a `ModelFailure` if nothing of the reply can be used. */
  read(reply: Shape): Result;
}

export interface PassInput {
  language: Language;
  answers: Answers;
  /** Words that belong to this pass, and that its first reading left out. */
  missed: string[];
}

const LANGUAGE_NAMES: Record<Language, string> = { en: "English", pt: "Portuguese", es: "Spanish" };

/** Words that a model wrote. Empty ones count as none. */
export const phrase = z.string().overwrite(oneLine);
export const fullPhrase = phrase.refine(Boolean);

/** An enum that forgives letter case, which not every provider's grammar holds a model to. */
export function oneOf<const Value extends string>(values: readonly Value[]): z.ZodType<Value> {
  const known = [...new Set(values)];
  const exact = (given: unknown): unknown =>
    known.find((value) => value === given) ??
    known.find((value) => value.toLowerCase() === String(given).toLowerCase()) ??
    given;
  // No provider takes an empty enum, so with nothing to choose from, the one value offered is refused on reading.
  return z.preprocess(
    exact,
    z.enum(known.length > 0 ? known : ["none" as Value]).refine(() => known.length > 0),
  );
}

export function citingSystem(instructions: string, language: Language): string {
  return `${instructions}\n${citing.replace("{language}", LANGUAGE_NAMES[language])}`;
}

/** Leaves out the sections that have nothing in them. */
export function sections(parts: Record<string, string[]>): string[] {
  return Object.entries(parts).flatMap(([title, lines]) => (lines.length ? [`# ${title}\n${lines.join("\n")}`] : []));
}

export function missedSection(missed: string[]): string[] {
  const title = "A first reading left these words out. Give your whole reply again, taking them into account";
  return sections({ [title]: missed.map((quote) => `> ${oneLine(quote)}`) });
}

export function stepLine(step: Step): string {
  const notes = [...step.reaches, step.by && `done by ${step.by}`, ...(step.onlyIf ?? []).map((it) => `if ${it.fact}`)];
  return `${step.id}: ${step.text} [${notes.filter(Boolean).join(", ")}]`;
}

/** A reply grows with what the author said. This is about three times the longest seen. */
export function replyBudget(transcript: Transcript): number {
  return Math.min(16_000, 800 + 5 * transcript.words.length);
}
