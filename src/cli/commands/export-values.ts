import { settledUnasked } from "../../export/export.ts";
import { faultIn, keyOf, type Settled, settle, type Values } from "../../export/needs.ts";
import type { Request, Target } from "../../export/target.ts";
import { Problem } from "../../problem.ts";
import type { Spec } from "../../spec/spec.ts";
import { remember } from "../../store/export-values.ts";
import { oneLine } from "../../text/printable.ts";
import { speaker } from "../../wording/wording.ts";
import { canPrompt } from "../output.ts";
import type { ExportFlags } from "./export.ts";
import { missingLines } from "./export-report.ts";

/** What the platform needs: from flags, then from memory, then by asking. Whatever is learnt is remembered. */
export async function gatherValues(target: Target, request: Request, flags: ExportFlags): Promise<Values> {
  const { id, spec, imported } = request;
  const given = givenValues(flags);
  const offered = { ...request, values: { ...request.values, ...given } };
  const unasked = settledUnasked(target, offered);
  checkGiven(given, unasked, target, spec);

  const keep = (values: Values): void => {
    const all = { ...offered.values, ...values };
    if (Object.keys(all).length > 0) remember(id, flags.to, { values: all, imported });
  };
  const asks = unasked.missing.length > 0 && canPrompt(flags);
  const asking = { mayBeBlank: flags.draft ?? false };
  const { values, missing } = asks
    ? await (await import("../../ui/run-dialog.ts")).runDialog(() => settle(target, offered, asking), spec.language)
    : unasked;
  keep(values);
  if (missing.length === 0 || flags.draft) return values;
  const say = speaker(spec.language, "exporting");
  const cause = [say("missing", { platform: target.title, count: missing.length }), ...missingLines(missing, say)];
  throw new Problem(cause.join("\n"), say("missing.next"));
}

export function keptTools(spec: Spec, { keep = [] }: ExportFlags): string[] {
  const names = spec.tools.map(({ name }) => name);
  const kept = keep.flatMap((list) => (names.includes(list) ? [list] : list.split(",").map((name) => name.trim())));
  const unknown = kept.find((name) => !names.includes(name));
  if (unknown === undefined) return kept;
  throw new Problem(`This agent has no tool called "${oneLine(unknown)}".`, `Its tools are: ${names.join(", ")}.`);
}

/** An empty value forgets the one that was remembered. */
function givenValues({ set = [] }: ExportFlags): Values {
  const pairs = set.map((pair) => {
    const [name, value] = pair.split(/=(.*)/s);
    if (!name || value === undefined)
      throw new Problem("--set takes a name and a value.", "Write it as --set NAME=VALUE.");
    return [name.trim(), oneLine(value) || undefined];
  });
  return Object.fromEntries(pairs);
}

/** A value is never repeated in a message, since it may be a key given by mistake. */
function checkGiven(given: Values, { needs }: Settled, target: Target, spec: Spec): void {
  for (const [name, value] of Object.entries(given)) {
    const need = needs.find((it) => keyOf(it) === name);
    const names = needs.map(keyOf).join(", ");
    const cause = `${target.title} takes no value called "${oneLine(name)}" for this agent.`;
    if (!need) throw new Problem(cause, names ? `It takes: ${names}.` : "Leave out --set.");
    const fault = value && faultIn(need, value, speaker(spec.language, "exporting"));
    if (fault) throw new Problem(`--set ${name}: that value cannot be used.`, fault);
  }
}
