import { play } from "../dialog/dialog.ts";
import { voiceOf } from "../readback/voice.ts";
import { speaker } from "../wording/wording.ts";
import { accessOf } from "./access.ts";
import { accountOf, type Entry } from "./account.ts";
import { type ExportFile, formatFaults } from "./files.ts";
import { type Settled, settle } from "./needs.ts";
import type { Request, Target } from "./target.ts";

export interface Exported extends Settled {
  files: ExportFile[];
  account: Entry[];
  withheld: string[];
  notes: string[];
  command?: string;
}

/** The values that a request has for a target, and those that it lacks. */
export function settledUnasked(target: Target, request: Request): Settled {
  const state = play(settle(target, request), []);
  if (!state.done) throw new Error("A follow-up was asked with nobody to ask.");
  return state.result;
}

/** What a platform takes, checked against its format, and what becomes there of each part of the job. */
export function exportTo(target: Target, given: Request): Exported {
  const settled = settledUnasked(target, given);
  const request = { ...given, values: settled.values };
  const { spec } = request;
  const { missing } = settled;
  const access = accessOf(target, request);
  const { files, carried, notes, command } = target.write({ ...request, access, missing });
  const faults = files.flatMap((file) => formatFaults(file, missing.length === 0));
  if (faults.length > 0) throw new Error(`The export is not in ${target.title}'s format. ${faults.join("; ")}`);

  const { withheld } = access;
  const say = speaker(spec.language, "exporting");
  const tools = voiceOf(spec).tools(withheld, "and");
  const leftOut = withheld.length > 0 ? [say("note.withheld", { tools, count: withheld.length })] : [];
  return {
    ...settled,
    files,
    account: accountOf(spec, access, carried),
    withheld,
    command,
    notes: [...leftOut, ...notes],
  };
}
