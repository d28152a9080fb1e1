import { runHeadless } from "../../authoring/headless.ts";
import { type Opened, openAgent } from "../../authoring/opening.ts";
import { checklist } from "../../interview/checklist.ts";
import type { Choice } from "../../interview/context.ts";
import { blockingQuestions } from "../../interview/report.ts";
import { EXIT, Problem } from "../../problem.ts";
import { speaker } from "../../wording/wording.ts";
import { canPrompt, printResult } from "../output.ts";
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
      "Read the agent back, then add --yes.",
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
    throw new Problem(say("refused", values), say("open.next", values), EXIT.checkFailed);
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
}
