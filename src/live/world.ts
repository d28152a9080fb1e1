import type { Outcome, Toolbox } from "../catalogue/toolbox.ts";
import type { Stage } from "../gate/judge.ts";
import { resultValue } from "../gate/result-value.ts";
import { isRead } from "../runner/course.ts";
import type { Answer, Decision, ToolOutcome, Wait } from "../runner/events.ts";
import type { World } from "../runner/world.ts";
import type { Tool } from "../spec/tool.ts";
import { ContentErased } from "../store/content.ts";
import { itemAt, replyTo } from "../store/inbox.ts";
import { isErased } from "../store/run-journal.ts";
import { placeOfRun } from "../store/runs.ts";
import { checkMayAct, stageFor } from "../store/stages.ts";
import { offerReply } from "./decisions.ts";
import type { OwnedRun } from "./owned-run.ts";

/** Whoever the agent is talking to. What they leave undefined stays in the inbox, or waits for their next message. */
export interface Requester {
  confirm(hold: Wait & { kind: "hold" }): Promise<Omit<Decision, "from"> | undefined>;
  answer(wait: Exclude<Wait, { kind: "hold" }>): Promise<Answer | undefined>;
  tell(text: string): void;
}

export interface Surroundings {
  toolbox: Toolbox;
  requester?: Partial<Requester>;
  /** Hears what a server really answered, of which a run keeps only the value. */
  onOutcome?(call: number, outcome: Outcome): void;
}

/** Real tools and real people. Every wait but the one for a message is in the inbox from the moment it begins. */
export function liveWorld(run: OwnedRun, { toolbox, requester, onOutcome }: Surroundings): World {
  function stage(tool: string): Stage {
    // This undoes the transition, so an approved call keeps its approval while its agent is back in Draft.
    checkMayAct(run.pinned);
    return isRead(run.course, tool) ? "copilot" : stageFor(run.pinned, tool);
  }

  async function replyFor<Reply extends Decision | Answer>(
    wait: Wait,
    onTheSpot: () => Promise<Reply | undefined>,
  ): Promise<Reply | undefined> {
    const item = itemAt(run.row.id, wait.id);
    if (!item) return undefined;
    const reply = wait.ofRequester && item.state === "open" ? await onTheSpot() : undefined;
    // Through the inbox, so that whoever replies first is the one who counts.
    if (reply) offerReply(run.pinned, item, wait, reply);
    // Otherwise the run would wait for ever for a reply that it knows has come.
    if (item.state === "replied" && isErased(run.row)) throw new ContentErased(placeOfRun(run.row));
    return replyTo<Reply>(item);
  }
  const answer = (wait: Exclude<Wait, { kind: "hold" }>): Promise<Answer | undefined> =>
    replyFor(wait, async () => requester?.answer?.(wait));

  return {
    commit: (_, change) => run.commit((tallies) => change({ tallies, stage })),
    async call({ id, tool: name, args }, signal) {
      const tool = run.course.gate.get(name)?.tool as Tool;
      const isWrite = !isRead(run.course, name);
      if (isWrite) run.flush();
      // A write is seen through, since giving up on it would leave its outcome unknown.
      const outcome = await toolbox.call(tool, args, { signal: isWrite ? undefined : signal });
      onOutcome?.(id, outcome);
      return toolOutcome(tool, outcome);
    },
    decide: (hold) =>
      replyFor<Decision>(hold, async () => {
        const confirmation = await requester?.confirm?.(hold);
        return confirmation && { ...confirmation, from: "requester" };
      }),
    ask: answer,
    personStep: answer,
    nextMessage: async (wait) => requester?.answer?.(wait),
    tell: (text) => requester?.tell?.(text),
  };
}

function toolOutcome(tool: Tool, outcome: Outcome): ToolOutcome {
  if (outcome.kind === "result") return { outcome: "succeeded", value: resultValue(tool, outcome.reply) };
  if (outcome.kind !== "toolError") {
    return { outcome: outcome.kind === "unknown" ? "unknown" : "failed", detail: outcome.reason };
  }
  const said = resultValue(tool, outcome.reply);
  return { outcome: "failed", detail: typeof said === "string" ? said : JSON.stringify(said) };
}
