import { entering } from "../../src/autonomy/trust.ts";
import { saveApproved, saveDraft } from "../../src/store/agents.ts";
import { recordBattery, recordReviewed } from "../../src/store/evidence.ts";
import { writeTrust } from "../../src/store/trust.ts";

/** Stores an approved agent in the `sharedHome()`, with the evidence to leave Draft unless told otherwise. */
export function approvedAgent(agent, spec, { reviewed = true, passed = true, stage = undefined } = {}) {
  saveDraft(agent, spec);
  const version = saveApproved(agent, spec);
  if (reviewed) recordReviewed(agent, version);
  if (passed) recordBattery(agent, version, true, 0);
  if (stage) writeTrust(agent, entering(stage, version));
  return { agent, version, spec };
}
