import { type Dialog, pick, showPage } from "../dialog/dialog.ts";
import type { Passage } from "../dialog/prompt.ts";
import { askPerson } from "../form/people.ts";
import { askReadTool, askTools } from "../form/tools.ts";
import { ruleSentence } from "../readback/rule.ts";
import { checklist, LINE_KINDS, type Line } from "./checklist.ts";
import { accept, changeStep, decide, kindOf } from "./decisions.ts";
import { choose, type Desk, deskOf, excerpt, options } from "./desk.ts";
import { specOf } from "./draft.ts";
import type { Draft } from "./interview.ts";
import { placeWords, restateRule } from "./placing.ts";
import type { Conclusion, Situation } from "./stage.ts";

export function* askChecklist(situation: Situation): Dialog<Conclusion> {
  const desk = deskOf(situation);
  const { say, draft } = desk;
  const lines = checklist(situation);
  const action = yield* showPage({
    title: say("checklist.title"),
    passages: checklistPassages(desk, lines),
    actions: options(say, ["checklist.accept", "checklist.correct", "action.change"]),
  });
  if (action === "action.change") return { type: "change" };
  if (action === "checklist.accept")
    return {
      type: "decided",
      draft: accept(
        draft,
        lines.map(({ key }) => key),
      ),
    };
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
    const said = new Map(lines.filter((it) => it.kind === kind).map((it) => [lineText(desk, it), it.said]));
    const sentences = [...said].map(([text, quotes], index) => ({
      text: `• ${text}${index < said.size - 1 ? "\n" : ""}`,
      said: quotes,
    }));
    return said.size > 0 ? [{ heading: desk.say(`checklist.${kind}`), sentences }] : [];
  });
}

function lineText({ situation, job, say }: Desk, line: Line): string {
  const text = excerpt(line.element.text);
  if (line.kind === "aside") return say("quoted", { words: text });
  if (line.kind === "instruction") return say(`checklist.${kindOf(job, line.element)}`, { text });
  return line.kind === "unchecked" ? ruleSentence(specOf(situation), kindOf(job, line.element), line.element) : text;
}

function* correct(desk: Desk, line: Line): Dialog<Draft> {
  const { draft, job, say } = desk;
  const { text } = line.element;
  if (line.kind === "aside") return yield* placeWords(desk, text);
  if (line.kind === "read") {
    const tool = yield* askReadTool(text, desk);
    return decide(draft, "reads", [line], {
      reads: job.reads.map((it) => (it === line.element ? { ...it, tool } : it)),
    });
  }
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
