import type { Say } from "../../wording/wording.ts";
import { type Line, span } from "../lines.ts";

/** Marks what has scrolled out of sight. */
export function hiddenRows(above: number, below: number, say: Say<"screen">): Line {
  const parts = [above > 0 && say("above", { count: above }), below > 0 && say("below", { count: below })];
  return [span(`  ${parts.filter(Boolean).join("   ")}`, "quiet")];
}
