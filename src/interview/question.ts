import { askText, type Dialog } from "../dialog/dialog.ts";
import type { Question } from "../spec/answers.ts";
import type { Language } from "../wording/languages.ts";
import { speaker } from "../wording/wording.ts";
import type { Interview } from "./interview.ts";
import type { Conclusion } from "./stage.ts";

export function opening(question: Question, language: Language): { title: string; help: string; example: string } {
  const say = speaker(language, "interview");
  return { title: say(`${question}.title`), help: say(`${question}.help`), example: say(`${question}.example`) };
}

/** One of the seven questions, answered in the author's own words. */
export function* askInWords(
  question: Question,
  { language, suggested }: Interview,
  earlier?: string,
): Dialog<Conclusion> {
  const suggestion = earlier === undefined ? suggested?.[question] : undefined;
  const say = speaker(language, "interview");
  const missing = say(question === "trigger" || question === "steps" ? "answer.needed" : "answer.neededOrNothing");
  const answer = yield* askText({
    ...opening(question, language),
    ...(suggestion && { help: speaker(language, "starts")("suggested") }),
    initial: earlier ?? suggestion,
    lines: "prose",
    check: (text) => (text.trim() === "" ? missing : undefined),
  });
  return { type: "answered", answer };
}
