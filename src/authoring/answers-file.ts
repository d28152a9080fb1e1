import * as z from "zod";
import { MAX_NAME_LENGTH } from "../interview/interview.ts";
import { keptText } from "../interview/replies.ts";
import { Problem } from "../problem.ts";
import { type Answers, MAX_ANSWER_LENGTH, QUESTIONS, type Question } from "../spec/answers.ts";
import { parseShaped } from "../spec/document.ts";
import { readText } from "../store/files.ts";
import { oneLine } from "../text/printable.ts";
import { LANGUAGES, type Language, languageOf } from "../wording/languages.ts";

const MAX_MEGABYTES = 2;

export interface AnswersFile {
  name?: string;
  language?: Language;
  answers: Answers;
}

const scalar = z.union([z.string(), z.number(), z.boolean()]);

// People write steps as a YAML list, and leave a key empty when they have nothing to say.
const answer = z
  .union(
    [scalar, z.array(scalar), z.null()],
    "an answer is text, or a list of lines; put quotes round any with a colon",
  )
  .transform((value) => cleanAnswer([value ?? ""].flat().join("\n")))
  .refine((text) => text.length <= MAX_ANSWER_LENGTH, `an answer can be ${MAX_ANSWER_LENGTH} characters at most`)
  .optional();

const answersSchema = z.strictObject(
  {
    name: scalar
      .transform((name) => oneLine(String(name)))
      .refine((name) => name.length <= MAX_NAME_LENGTH, `a name can be ${MAX_NAME_LENGTH} characters at most`)
      .nullish(),
    language: z
      .string()
      .transform(languageOf)
      .pipe(z.enum(LANGUAGES, `the language is one of ${LANGUAGES.join(", ")}`))
      .nullish(),
    ...(Object.fromEntries(QUESTIONS.map((question) => [question, answer])) as Record<Question, typeof answer>),
  },
  `expected the answers under their names: ${QUESTIONS.join(", ")}`,
);

export function cleanAnswer(text: string): string {
  return keptText(text).trim();
}

export function readAnswersFile(path: string): AnswersFile {
  const { name, language, ...answers } = parseShaped(readText(path, MAX_MEGABYTES), path, answersSchema);
  if (!Object.values(answers).some((text) => text)) {
    throw new Problem(`${path} holds no answers.`, `Give them under these names: ${QUESTIONS.join(", ")}.`);
  }
  return { name: name || undefined, language: language ?? undefined, answers };
}
