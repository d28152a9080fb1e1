import { type Dialog, pick, showPage } from "../dialog/dialog.ts";
import type { Passage } from "../dialog/prompt.ts";
import { askPerson } from "../form/people.ts";
import { askReadTool, askTools } from "../form/tools.ts";
import { ruleSentence } from "../readback/rule.ts";
import type { Read } from "../spec/spec.ts";
import { acceptAdded, checklist, LINE_KINDS, type Line } from "./checklist.ts";
import { accept, changeStep, decide, kindOf } from "./decisions.ts";
import { choose, chosenStep, type Desk, deskOf, excerpt, options, stepOptions } from "./desk.ts";
import { specOf } from "./draft.ts";
import type { Draft } from "./interview.ts";
import { placeWords, restateRule } from "./placing.ts";
import { quotesOf } from "./quotes.ts";
import type { Conclusion, Situation } from "./stage.ts";

export function* askChecklist(situation: Situation): Dialog<Conclusion> {
  const desk = deskOf(situation);
  const { say, draft } = desk;
  const lines = checklist(situation);
  const action = yield* showPage({
    title: say("checklist.title"),
    passages: checklistPassages(desk, lines),
    actions: options(say, ["checklist.accept", "checklist.correct", "action.change"]),
    initial: "checklist.accept",
  });
  if (action === "action.change") return { type: "change" };
  const keys = lines.map(({ key }) => key);
  if (action === "checklist.accept") return { type: "decided", draft: accept(draft, keys) };
  const index = yield* pick({
    title: say("checklist.which"),
    options: lines.map((line, at) => ({
      value: String(at),
      label: lineText(desk, line),
      detail: say(`checklist.${line.kind}`),
    })),
  });
  const line = lines[Number(index)] as Line;
  return { type: "decided", draft: accept(yield* correct(desk, line), [line.key]) };
}

export function checklistPassages(desk: Desk, lines: Line[]): Passage[] {
  return LINE_KINDS.flatMap((kind) => {
    const own = lines.filter((line) => line.kind === kind);
    const interjections = own.filter(isInterjection);
    const bullets = [...own.filter((line) => !isInterjection(line)).map((line) => [line]), interjections];
    const said = new Map(
      bullets
        .filter((bullet) => bullet.length > 0)
        .map((bullet) => [bullet.map((line) => lineText(desk, line)).join(", "), quotesOf(bullet)]),
    );
    const sentences = [...said].map(([text, quotes], index) => ({
      text: `• ${text}${index < said.size - 1 ? "\n" : ""}`,
      said: quotes,
    }));
    return said.size > 0 ? [{ heading: desk.say(`checklist.${kind}`), sentences }] : [];
  });
}

/** A word or two of chat. These share one line, so that they do not bury what matters. */
function isInterjection({ kind, element }: Line): boolean {
  return kind === "aside" && /^[^\s\d]+( [^\s\d]+)?$/.test(element.text);
}

export function lineText({ situation, job, say }: Desk, line: Line): string {
  const text = excerpt(line.element.text);
  if (line.kind === "aside") return say("quoted", { words: text });
  if (line.kind === "instruction") return say(`checklist.${kindOf(job, line.element)}`, { text });
  return line.kind === "unchecked" ? ruleSentence(specOf(situation), kindOf(job, line.element), line.element) : text;
}

export function* correct(desk: Desk, line: Line): Dialog<Draft> {
  const { draft, job, say } = desk;
  const { text } = line.element;
  const withTool = (read: Read, tool?: string): Draft =>
    decide(draft, "reads", [read], { reads: job.reads.map((it) => (it === read ? { ...it, tool } : it)) });
  if (line.kind === "aside") return yield* placeWords(desk, text);
  if (line.kind === "unreached") {
    const title = say("unreached.step", { words: excerpt(text) });
    const picked = yield* pick({ title, options: [...stepOptions(job.steps), ...options(say, ["unreached.none"])] });
    const step = chosenStep(job.steps, picked);
    if (!step) return acceptAdded(desk, withTool(line.element, undefined));
    return changeStep(draft, step, { reaches: [...step.reaches, line.element.tool as string] });
  }
  if (line.kind === "read") return withTool(line.element, yield* askReadTool(text, desk));
  if (line.kind !== "step") return yield* restateRule(desk, line.element);
  const title = say("step.how", { words: excerpt(text) });
  const how = yield* choose(desk, { title }, [
    ...(desk.catalogue.length > 0 ? ["step.tool" as const] : []),
    "step.person",
    "step.thinking",
  ]);
  if (how === "step.thinking") return draft;
  if (how === "step.tool") return changeStep(draft, line.element, { reaches: yield* askTools(text, desk) });
  return changeStep(draft, line.element, { by: yield* askPerson({ title: say("step.who") }, desk) });
}
