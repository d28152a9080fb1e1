import { existsSync } from "node:fs";
import { homePath } from "../../store/home.ts";
import { canPrompt } from "../output.ts";
import type { AuthoringFlags } from "./authoring.ts";
import { newAgent } from "./new.ts";

export async function home(flags: AuthoringFlags): Promise<void> {
  if (!canPrompt(flags)) return (await import("./list.ts")).list(flags);
  const isFirstUse = !["agents", "interviews"].some((folder) => existsSync(homePath(folder)));
  return isFirstUse ? newAgent(flags) : (await import("./resume.ts")).resumeOrList(flags);
}
