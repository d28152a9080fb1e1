import { type Dialog, pick, pickMany } from "../dialog/dialog.ts";
import { allRules, reachedTools } from "../spec/elements.ts";
import { guardFits } from "../spec/guard-fit.ts";
import type { Rule } from "../spec/spec.ts";
import type { Tool } from "../spec/tool.ts";
import { speaker } from "../wording/wording.ts";
import { everyLine } from "./checklist.ts";
import { correct, lineText } from "./checklist-dialog.ts";
import { changeStep, kindOf, replaceRules } from "./decisions.ts";
import { chosenStep, type Desk, deskOf, stepOptions, toolWords } from "./desk.ts";
import type { Draft } from "./interview.ts";
import type { Situation } from "./stage.ts";

/** A guard on an argument that has gone would be called enforced, and could never tell. */
export function brokenRules({ interview, catalogue = [] }: Situation, earlier: Tool[]): Rule[] {
  return allRules(interview.draft.job).filter(
    ({ guard }) => guard && guardFits(guard, earlier) && !guardFits(guard, catalogue),
  );
}

/** Offers the catalogue to each need, step and instruction that has no tool. `earlier` are the tools as they were. */
export function* takeUpTools(situation: Situation, earlier: Tool[]): Dialog<Draft> {
  const say = speaker(situation.interview.language, "starts");
  let { draft } = situation.interview;
  const broken = brokenRules(situation, earlier);
  for (const rule of broken)
    draft = replaceRules(draft, [rule], kindOf(draft.job, rule), [{ ...rule, guard: undefined }]);

  const desk = deskOf(situation, draft);
  const all = everyLine(desk.situation);
  const lines = all.filter(({ kind }) => kind !== "aside" && kind !== "unchecked");
  if (lines.length === 0) return draft;
  const isBroken = (text: string): boolean => broken.some((rule) => rule.text === text);
  const ticked = yield* pickMany({
    title: say("tools.title"),
    help: say(broken.length > 0 ? "tools.broken" : "tools.help"),
    options: lines.map((line, at) => ({
      value: String(at),
      label: lineText(desk, line),
      detail: desk.say(`checklist.${line.kind}`),
    })),
    initial: lines.flatMap((line, at) => (isBroken(line.element.text) ? [String(at)] : [])),
  });
  for (const line of lines.filter((_, at) => ticked.includes(String(at)))) {
    const position = draft.job.reads.indexOf(line.element);
    draft = yield* correct(deskOf(situation, draft), line);
    const tool = draft.job.reads[position]?.tool;
    if (tool) draft = yield* openAtStep(deskOf(situation, draft), tool);
  }
  return draft;
}

/** A run can call a tool only where a step reaches it. */
function* openAtStep(desk: Desk, tool: string): Dialog<Draft> {
  const { draft, job, language } = desk;
  const steps = job.steps.filter((step) => !step.by);
  if (steps.length === 0 || reachedTools(job).has(tool)) return draft;
  const title = speaker(language, "starts")("tools.step", { tool: toolWords(desk, [tool]) });
  const step = chosenStep(steps, yield* pick({ title, options: stepOptions(steps) }));
  return step ? changeStep(draft, step, { reaches: [...step.reaches, tool] }) : draft;
}
