import { batteryToText } from "../correcting/battery-report.ts";
import { changesIn, firmArgs, isHeld } from "../correcting/observed.ts";
import type { Seen } from "../correcting/review.ts";
import { opening } from "../interview/question.ts";
import { readBack } from "../readback/readback.ts";
import { hanging, headingToText, passagesToText, STEP_NUMBER } from "../readback/text.ts";
import { caseInWords } from "../rehearsal/playing.ts";
import { callInWords, endingInWords, tellerOf } from "../rehearsal/teller.ts";
import { QUESTIONS } from "../spec/answers.ts";
import type { Language } from "../wording/languages.ts";
import { speaker } from "../wording/wording.ts";
import type { Played } from "./play.ts";
import type { Recording } from "./recording.ts";

/** Blocks of text, to be shown one at a time. */
export type Scene = string[];

/** The commentary is in the viewer's language. The example is in its own. */
export function scenesOf(played: Played, { model, note }: Recording, language: Language, width?: number): Scene[] {
  const { spec, cases, wrong, words, shown, battery } = played;
  const say = speaker(language, "demo");
  const told = (text: string): string => hanging(text, width);
  const typed = (text = ""): string =>
    text
      .split("\n")
      .map((line) => hanging(line, width, "  > "))
      .join("\n");
  const scene = (key: "interview" | "readBack" | "rehearsal" | "correction" | "test", blocks: string[]): Scene => [
    `${headingToText(say(key), width)}\n${told(say(`${key}.about`, { number: wrong.number }))}`,
    ...blocks,
  ];
  const steps = readBack(spec).filter(({ sentences }) => STEP_NUMBER.test(sentences[0]?.text ?? ""));
  return [
    [told(say("recording")), told(`${say("made", { model })} ${note}`)],
    scene(
      "interview",
      QUESTIONS.map(
        (question) => `${told(opening(question, spec.language).title)}\n${typed(spec.answers?.[question])}`,
      ),
    ),
    scene("readBack", [steps.map(({ sentences }) => passagesToText([{ sentences }], width)).join("\n")]),
    scene(
      "rehearsal",
      cases.map((seen) => inBrief(seen, width)),
    ),
    scene("correction", [typed(words), ...shown.passages.map((passage) => passagesToText([passage], width))]),
    scene("test", [batteryToText(battery, width)]),
  ];
}

/** What a case came to: its weightiest change, or else how it ended. */
function inBrief({ spec, number, case: one, result: { events } }: Seen, width?: number): string {
  const teller = tellerOf(spec);
  const say = speaker(spec.language, "demo");
  const weighty = changesIn(spec, events).filter(({ tool }) => teller.voice.tool(tool)?.effect === "destructive");
  const lines = [
    ...weighty.map((call) =>
      say("used", { held: String(isHeld(call)), call: callInWords(teller, call.tool, firmArgs(spec, one, call)) }),
    ),
    ...events.flatMap((event) => {
      if (event.kind === "raised") return teller.say("raised", { when: teller.voice.clause(event.when) });
      return "ending" in event && event.ending.kind !== "done" ? endingInWords(teller, event.ending) : [];
    }),
  ];
  const title = hanging(caseInWords(spec, number, one, 200), width);
  return [title, ...lines.map((line) => hanging(line, width, "  - "))].join("\n");
}
