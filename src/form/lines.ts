import { askText, type Dialog } from "../dialog/dialog.ts";
import type { Option } from "../dialog/prompt.ts";
import { MAX_ANSWER_LENGTH } from "../spec/answers.ts";
import { fold } from "../text/fold.ts";
import { hasWords } from "../text/letters.ts";
import { oneLine, printable } from "../text/printable.ts";
import { brief, choose, pickSome, wording } from "./asking.ts";
import { type Cited, reciting, type Sitting, uncitedSentences } from "./quotes.ts";
import { asAction } from "./tidy.ts";

const MAX_LINES = 200;

export type ListQuestion = "reads" | "steps" | "exceptions" | "approvals" | "never";

export interface Line<Element> {
  /** As typed. */
  words: string;
  /** What the same line was made into last time, now citing `words`. */
  earlier: Element[];
  /** Whether `earlier` stands, so that nothing need be asked. */
  settled: boolean;
}

export interface List<Element> {
  typed: string;
  lines: Line<Element>[];
}

/** Asks for one thing per line, starting from the earlier answer and from `elements`, which were made of it. */
export function* askList<Element extends Cited>(
  sitting: Sitting & { question: ListQuestion },
  elements: Element[],
  textOf: (element: Element) => string,
): Dialog<List<Element>> {
  const earlier = earlierLines(sitting, elements, textOf);
  const uncited = uncitedSentences(sitting).filter((sentence) => !isNothing(sentence, sitting));
  const typed = yield* askTyped(sitting, [...earlier.map((line) => line.words), ...uncited].join("\n"));

  const lines = typed.map((words) => {
    const wanted = comparable(words, sitting);
    const index = earlier.findIndex((line) => comparable(line.words, sitting) === wanted);
    const made = index < 0 ? [] : earlier.splice(index, 1).flatMap((line) => line.earlier);
    return { words, earlier: made.map((element) => reciting(element, words, sitting)), settled: made.length > 0 };
  });
  const options = lines.flatMap(({ words, settled }, at) => (settled ? { value: `${at}`, label: brief(words) } : []));
  const again = options.length > 0 ? yield* askWhichAgain(options, sitting) : [];
  return {
    typed: typed.join("\n"),
    lines: lines.map((line, at) => ({ ...line, settled: line.settled && !again.includes(`${at}`) })),
  };
}

function* askWhichAgain(options: Option[], { context }: Sitting): Dialog<string[]> {
  const say = wording(context);
  const wanted = yield* choose({ title: say("list.again") }, [
    { value: false, label: say("list.again.no") },
    { value: true, label: say("list.again.yes") },
  ]);
  if (!wanted) return [];
  if (options.length === 1) return options.map((option) => option.value);
  return yield* pickSome({ title: say("list.again.which"), options }, context);
}

function* askTyped(sitting: Sitting & { question: ListQuestion }, initial: string): Dialog<string[]> {
  const { question, opening, context } = sitting;
  const say = wording(context);
  const linesOf = (text: string): string[] =>
    isNothing(text, sitting) ? [] : printable(text).split("\n").map(oneLine).filter(hasWords);
  const check = (text: string): string | undefined => {
    // The rest is room for the words that other parts cite.
    if (text.length > MAX_ANSWER_LENGTH / 2) return say("text.long", { most: MAX_ANSWER_LENGTH / 2 });
    const { length } = linesOf(text);
    if (length > MAX_LINES) return say("list.long", { most: MAX_LINES });
    return question === "steps" && length === 0 ? say("steps.empty") : undefined;
  };
  const hints = { help: say(`${question}.help`), example: say(`${question}.example`) };
  while (true) {
    const text = yield* askText({
      title: opening.title,
      ...hints,
      initial: initial || undefined,
      lines: "list",
      check,
    });
    if (question !== "never" || hasWords(text)) return linesOf(text);
    // An Enter too many must not pass for "nothing" here.
    const meant = yield* choose({ title: say("never.empty") }, [
      { value: false, label: say("never.empty.no") },
      { value: true, label: say("never.empty.yes") },
    ]);
    if (meant) return [];
  }
}

/** Elements made of the same words share a line, except steps, whose order is that of their lines. */
function earlierLines<Element extends Cited>(
  { question, earlier }: Sitting,
  elements: Element[],
  textOf: (element: Element) => string,
): Line<Element>[] {
  const lines: Line<Element>[] = [];
  for (const element of elements) {
    const quotes = (element.said ?? []).filter((quote) => earlier.includes(quote));
    const words = oneLine(quotes.join(" ") || textOf(element));
    const shared = lines.find((line) => line.words === words);
    if (shared && question !== "steps") shared.earlier.push(element);
    else lines.push({ words: shared ? oneLine(textOf(element)) : words, earlier: [element], settled: true });
  }
  if (question === "steps") return lines;
  return lines.sort((a, b) => earlier.indexOf(a.words) - earlier.indexOf(b.words));
}

function isNothing(text: string, sitting: Sitting): boolean {
  return wording(sitting.context)("nothing.typed").split("|").includes(comparable(text, sitting));
}

function comparable(line: string, { context }: Sitting): string {
  return fold(asAction(line, context));
}
