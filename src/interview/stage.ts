import type { Dialog } from "../dialog/dialog.ts";
import type { Model } from "../model/model.ts";
import type { Costing } from "../readback/cost.ts";
import type { Question } from "../spec/answers.ts";
import type { Job } from "../spec/spec.ts";
import type { Tool } from "../spec/tool.ts";
import type { Translation } from "../translate/translation.ts";
import type { Draft, Interview } from "./interview.ts";

/** The states in which the author is asked something. Each runs one dialog. */
export const STAGES = [
  "question",
  "tools",
  "setback",
  "naming",
  "trouble",
  "followUp",
  "checklist",
  "readBack",
  "changing",
] as const;

export type Stage = (typeof STAGES)[number];

/** What a dialog may look at. */
export interface Situation {
  interview: Interview;
  /** Undefined until the author has chosen to use the example or none. */
  catalogue?: Tool[];
  model?: Model;
  /** For the read-back. A function, since the figures load behind the first frame. */
  costing?: () => Costing | undefined;
  /** What the model has made of the answers while the author types. */
  ahead?: Translation;
}

/** How a dialog ends: the event that moves the machine on. */
export type Conclusion =
  | { type: "answered"; answer: string; job?: Job }
  | { type: "toolsChosen"; catalogue: Tool[] }
  | { type: "named"; name: string }
  | { type: "retry" }
  | { type: "useForm"; parts: Question[] }
  | { type: "switchToForm" }
  | { type: "decided"; draft: Draft }
  | { type: "change"; question?: Question }
  | { type: "approve" }
  | { type: "keep" };

export type StageDialog = (situation: Situation) => Dialog<Conclusion>;
