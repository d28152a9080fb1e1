import { Problem } from "../../problem.ts";
import { specDigest } from "../../spec/file.ts";
import { loadAgent } from "../../store/agents.ts";
import { batteryEntries } from "../../store/battery.ts";
import { batteryPassed } from "../../store/evidence.ts";
import { speaker } from "../../wording/wording.ts";
import { saysYes } from "../confirm.ts";
import { afterApproval, hasModel } from "../next-step.ts";
import { type CommonFlags, canPrompt, printMessage } from "../output.ts";

/** After an approval, which stands whatever comes of this. Ends by naming what the agent needs next. */
export async function offerBattery(id: string, flags: CommonFlags): Promise<void> {
  const agent = loadAgent(id);
  const { language } = agent.spec;
  const isDue = hasModel() && batteryEntries(id).length > 0 && !batteryPassed(id, specDigest(agent.spec));
  if (!isDue) return printMessage(afterApproval(id, language));
  const say = speaker(language, "review");
  const ask = (): Promise<boolean> =>
    saysYes(language, { title: say("offer"), help: say("offer.help") }, { yes: say("offer.yes"), no: say("notNow") });
  try {
    if (canPrompt(flags) && !flags.yes && (await ask())) {
      await (await import("./test.ts")).testAgent(agent, flags);
      return;
    }
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    printMessage(`${error.message}\n${error.next}`);
  }
  printMessage(`${say("offer.help")}\n${say("next.test", { agent: id })}`);
}
