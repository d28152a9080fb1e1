import { type Dialog, pickMany, showPage } from "../dialog/dialog.ts";
import { QUESTIONS } from "../spec/answers.ts";
import type { Language } from "../wording/languages.ts";
import { speaker } from "../wording/wording.ts";
import { leftOver, type Placement, type Sentence } from "./sentences.ts";

/** Has the author place sentences, until they have seen and accepted all that is left out. */
export function* placeSentences(sentences: Sentence[], start: Placement, language: Language): Dialog<Placement> {
  const say = speaker(language, "starts");
  let placement = start.some(Boolean) ? start : yield* askEachQuestion(sentences, start, language);
  while (true) {
    const left = leftOver(sentences, placement);
    if (left.length === 0) return placement;
    const action = yield* showPage({
      title: say("left.title", { count: left.length, total: sentences.length }),
      passages: left.map((index) => ({ sentences: [{ text: `• ${sentences[index]?.text}` }] })),
      actions: [
        { value: "leave", label: say("left.leave") },
        { value: "place", label: say("left.place") },
      ],
    });
    if (action === "leave") return placement;
    placement = yield* askEachQuestion(sentences, placement, language);
  }
}

function* askEachQuestion(sentences: Sentence[], start: Placement, language: Language): Dialog<Placement> {
  const placement = [...start];
  for (const question of QUESTIONS) {
    const left = leftOver(sentences, placement);
    if (left.length === 0) break;
    const ticked = yield* pickMany({
      title: speaker(language, "interview")(`${question}.title`),
      help: speaker(language, "starts")("place.help"),
      options: left.map((index) => ({ value: String(index), label: sentences[index]?.text ?? "" })),
    });
    for (const index of ticked) placement[Number(index)] = question;
  }
  return placement;
}
