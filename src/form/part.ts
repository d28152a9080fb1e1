import type { Dialog } from "../dialog/dialog.ts";
import type { Question } from "../spec/answers.ts";
import type { Read } from "../spec/spec.ts";
import { askPhrase, wording } from "./asking.ts";
import type { FormContext, Opening, Part } from "./context.ts";
import { askExceptions } from "./exception.ts";
import { askList } from "./lines.ts";
import { finishPart, isFromThisAnswer, reciting, type Sitting } from "./quotes.ts";
import { askRules } from "./rule.ts";
import { askSteps } from "./step.ts";
import { asClause, asPhrase } from "./tidy.ts";
import { askReadTool } from "./tools.ts";
import { askTriggerPart } from "./trigger.ts";

const PARTS: Record<Question, (sitting: Sitting) => Dialog<Part>> = {
  trigger: askTriggerPart,
  reads: askReads,
  steps: askSteps,
  exceptions: askExceptions,
  approvals: (sitting) => askRules({ ...sitting, question: "approvals" }),
  closing: askClosing,
  never: (sitting) => askRules({ ...sitting, question: "never" }),
};

/** The whole of one question by form: the job with that part replaced, and the text to keep as the answer. */
export function askPart(question: Question, opening: Opening, context: FormContext, earlierAnswer = ""): Dialog<Part> {
  return PARTS[question]({ question, opening, context, earlier: earlierAnswer });
}

function* askReads(sitting: Sitting): Dialog<Part> {
  const { context } = sitting;
  const own = context.job.reads.filter((read) => isFromThisAnswer(read, sitting));
  const list = yield* askList({ ...sitting, question: "reads" }, own, (read) => read.text);
  const reads: Read[] = [];
  for (const { words, earlier, settled } of list.lines) {
    const tool = settled ? undefined : yield* askReadTool(asPhrase(words, context), context);
    reads.push(...(settled ? earlier : [{ text: asPhrase(words, context), ...(tool && { tool }), said: [words] }]));
  }
  const others = context.job.reads.filter((read) => !own.includes(read));
  return finishPart(list.typed, { ...context.job, reads: [...reads, ...others] }, sitting);
}

function* askClosing(sitting: Sitting): Dialog<Part> {
  const { opening, context, earlier } = sitting;
  const say = wording(context);
  const before = context.job.closing;
  const hints = { help: say("closing.help"), example: say("closing.example") };
  const words = yield* askPhrase({ title: opening.title, ...hints, initial: earlier || before?.text }, context);
  const text = before && words === earlier ? before.text : asClause(words, context);
  return finishPart(words, { ...context.job, closing: reciting({ ...before, text }, words, sitting) }, sitting);
}
