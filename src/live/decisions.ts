import type { Answer, Decision, Wait } from "../runner/events.ts";
import { transaction } from "../store/database.ts";
import { findItem, type Item, keepReply, setItemState } from "../store/inbox.ts";
import { type Pinned, recordDecision } from "../store/stages.ts";
import { appendTrail, id } from "../store/trail.ts";

/**
 * Keeps a reply for good, or gives false if the item is no longer open. Whoever owns the run acts on it, now or later.
 * `notice` says what a decision did to the agent's stage.
 */
export function offerReply(
  pinned: Pinned,
  item: Item,
  wait: Wait,
  reply: Decision | Answer,
): false | { notice?: string } {
  return transaction(() => {
    if (findItem(item.id)?.state !== "open") return false;
    keepReply(item, reply);
    if (wait.kind !== "hold" || !("approved" in reply)) return {};
    return { notice: recordDecision(pinned, { run: item.run, call: wait.call, tool: wait.tool }, reply) };
  });
}

/** A person has taken up what was handed over. False if the item is no longer open. */
export function closeItem(item: Item, by: string): boolean {
  return transaction(() => {
    if (findItem(item.id)?.state !== "open") return false;
    setItemState({ ...item, by }, "closed");
    appendTrail("run", { agent: id(item.agent), run: id(item.run), takenUp: item.id, by: id(by) });
    return true;
  });
}
