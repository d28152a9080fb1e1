import { draftSummaries } from "../authoring/listing.ts";
import { approvedToolsByAgent } from "../catalogue/agent-news.ts";
import { Problem } from "../problem.ts";
import type { Finding } from "./finding.ts";

/** Reads every agent's files, and speaks only of those that are damaged. */
export async function checkAgents(): Promise<Finding[]> {
  return [...draftSummaries(), ...approvedToolsByAgent()].flatMap(([agent, it]): Finding[] =>
    it instanceof Problem ? [{ subject: `agent: ${agent}`, status: "fail", detail: it.message, mend: it.next }] : [],
  );
}
