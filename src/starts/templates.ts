import { type Dialog, pick } from "../dialog/dialog.ts";
import { Problem } from "../problem.ts";
import { type Answers, QUESTIONS } from "../spec/answers.ts";
import { slug } from "../text/fold.ts";
import { LANGUAGES, type Language } from "../wording/languages.ts";
import { speaker } from "../wording/wording.ts";

export const TEMPLATES = ["ticket-triage", "lead-qualification", "reconciliation", "alert-response"] as const;

export type Template = (typeof TEMPLATES)[number];

export function templateOf(template: Template, language: Language): { name: string; answers: Answers } {
  const say = speaker(language, "templates");
  const answers = Object.fromEntries(QUESTIONS.map((question) => [question, say(`${template}.${question}`)]));
  return { name: say(`${template}.name`), answers };
}

/** By its id, or its name in any language. */
export function findTemplate(given: string, language: Language): Template {
  const wanted = slug(given, Number.POSITIVE_INFINITY);
  const names = (template: Template): string[] =>
    LANGUAGES.map((each) => slug(templateOf(template, each).name, Number.POSITIVE_INFINITY));
  const found = TEMPLATES.find((template) => template === wanted || names(template).includes(wanted));
  if (found) return found;
  const say = speaker(language, "starts");
  const cause = given ? say("template.unknown", { name: given }) : say("template.needed");
  throw new Problem(cause, say("template.next", { names: TEMPLATES.join(", ") }));
}

export function pickTemplate(language: Language): Dialog<Template> {
  const say = speaker(language, "starts");
  const options = TEMPLATES.map((value) => {
    const { name, answers } = templateOf(value, language);
    return { value, label: name, detail: answers.trigger };
  });
  return pick<Template>({ title: say("template.title"), help: say("template.help"), options });
}
