import { runHeadless } from "../../authoring/headless.ts";
import { type Opened, openAgent } from "../../authoring/opening.ts";
import { stopsCalls, toolChanges } from "../../catalogue/changes.ts";
import { loadCatalogue } from "../../catalogue/stored.ts";
import { checklist } from "../../interview/checklist.ts";
import type { Choice } from "../../interview/context.ts";
import { specOf } from "../../interview/draft.ts";
import { blockingQuestions } from "../../interview/report.ts";
import { attempt, EXIT, Problem } from "../../problem.ts";
import type { Spec } from "../../spec/spec.ts";
import { speaker } from "../../wording/wording.ts";
import { canPrompt, printMessage, printResult } from "../output.ts";
import type { AuthoringFlags } from "./authoring.ts";
import { AT_REST, reopen } from "./edit.ts";
import { offerBattery } from "./offer-battery.ts";
import { conclude, listQuestions } from "./outcome.ts";

export async function approve(reference: string, flags: AuthoringFlags): Promise<void> {
  const opened = await openAgent(reference);
  if (flags.yes) return approveUnasked(reference, opened, flags);
  if (!canPrompt(flags)) {
    throw new Problem(
      "With no terminal, Sayback cannot ask for your approval.",
      `Read it back with \`sayback read ${reference}\`, then add --yes.`,
    );
  }
  const { asking, changing } = opened.situation.interview;
  await reopen(opened, flags, asking.length > 0 || changing ? AT_REST : {});
}

async function approveUnasked(
  reference: string,
  { situation: start, keeper }: Opened,
  flags: AuthoringFlags,
): Promise<void> {
  const open = blockingQuestions(start);
  if (open.length > 0) {
    const say = speaker(start.interview.language, "agents");
    const values = { agent: reference, count: open.length };
    printResult(flags, { agent: keeper.agent ?? reference, approved: false, open }, listQuestions(open));
    const inScript = `In a script, change an answer: sayback edit ${reference} --question NAME --answer TEXT`;
    throw new Problem(say("refused", values), `${say("open.next", values)}\n${inScript}`, EXIT.checkFailed);
  }
  const accept: Choice[] = checklist(start).length > 0 ? [{ at: "checklist", reply: "checklist.accept" }] : [];
  const choices: Choice[] = [...accept, { at: "readBack", reply: "action.approve" }];
  const { situation, approved } = await runHeadless(
    { ...start, interview: { ...start.interview, ...AT_REST } },
    choices,
  );
  keeper.save(situation, false);
  conclude(situation, keeper.agent as string, approved, flags);
  keeper.release();
  if (approved) await offerBattery(keeper.agent as string, flags);
  if (approved) warnOfUnlikeTools(specOf(situation), reference);
}

/** A hand-written file describes its own tools. Unless told now, its author learns of a mismatch at the first run. */
function warnOfUnlikeTools({ tools }: Spec, reference: string): void {
  const connected = attempt(loadCatalogue);
  const byName = new Map((connected instanceof Problem ? [] : connected)?.map((tool) => [tool.name, tool]));
  const unlike = tools.filter((tool) => byName.has(tool.name) && stopsCalls(toolChanges(tool, byName.get(tool.name))));
  if (unlike.length === 0) return;
  const names = unlike.map(({ name }) => name).join(", ");
  printMessage(`\nIt cannot run yet, because the connected tools differ from its own copy of: ${names}.`);
  printMessage(`Before you rehearse it: sayback edit ${reference} --new-tools --yes`);
}
