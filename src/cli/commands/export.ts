import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { readCatalogue } from "../../catalogue/stored.ts";
import { exportTo } from "../../export/export.ts";
import type { ExportFile } from "../../export/files.ts";
import { keyOf, questionOf } from "../../export/needs.ts";
import type { Request } from "../../export/target.ts";
import type { TargetName } from "../../export/target-names.ts";
import { TARGETS } from "../../export/targets.ts";
import { Problem } from "../../problem.ts";
import { specDigest } from "../../spec/file.ts";
import type { Spec } from "../../spec/spec.ts";
import {
  type Agent,
  approvedDigest,
  draftPath,
  loadAgent,
  loadApprovedAgent,
  loadVersion,
} from "../../store/agents.ts";
import { recall } from "../../store/export-values.ts";
import { explained, writeText } from "../../store/files.ts";
import { appendTrail, id } from "../../store/trail.ts";
import { digest } from "../../text/digest.ts";
import { oneLine } from "../../text/printable.ts";
import { speaker } from "../../wording/wording.ts";
import { saysYes } from "../confirm.ts";
import { type CommonFlags, canPrompt, printMessage, printResult } from "../output.ts";
import { typed } from "../reading.ts";
import { reportOf } from "./export-report.ts";
import { gatherValues, keptTools } from "./export-values.ts";

export interface ExportFlags extends CommonFlags {
  to: TargetName;
  out: string;
  set?: string[];
  keep?: string[];
  draft?: boolean;
}

export async function exportAgent(reference: string, flags: ExportFlags): Promise<void> {
  const agent = flags.draft ? loadAgent(reference) : loadApprovedAgent(reference);
  const spec = flags.draft ? agent.spec : approvedVersion(agent);
  const version = specDigest(spec);
  const target = TARGETS[flags.to];
  const say = speaker(spec.language, "exporting");
  const request: Request = {
    ...recall(agent.id, flags.to),
    id: agent.id,
    spec,
    approved: version === approvedDigest(agent.id),
    keep: keptTools(spec, flags),
    servers: serverNames(spec),
  };
  const exported = exportTo(target, { ...request, values: await gatherValues(target, request, flags) });
  const { files, account, withheld, missing, values, command } = exported;
  await confirmReplacing(files, spec, flags);

  const status = request.approved ? "approved" : "draft";
  // Before the files, so that none can exist without its entry.
  appendTrail("export", {
    agent: id(agent.id),
    version: id(version),
    target: id(flags.to),
    approved: request.approved,
    files: id(digest(files.map(({ path, text }) => [path, text]))),
    kept: request.keep.length,
  });
  for (const { path, text } of files) writeText(join(flags.out, path), text);

  const notes = [...(version === specDigest(agent.spec) ? [] : [say("draftDiffers")]), ...exported.notes];
  const data = {
    ...{ agent: agent.id, target: flags.to, digest: version, status, out: resolve(flags.out) },
    ...{ files: files.map(({ path }) => path), account, withheld, values, notes, command },
    missing: missing.map((need) => ({ name: keyOf(need), question: questionOf(need, say) })),
  };
  printResult(
    flags,
    data,
    reportOf({ ...exported, notes }, { spec, version, status, platform: target.title, folder: flags.out }),
  );
  const next = command ? say("next.run", { command }) : say("next.handOn", { platform: target.title, ...typed(agent) });
  printMessage(`\n${next}`);
}

/** A file that merely shares its name with an approved agent is not that agent. */
function approvedVersion(agent: Agent): Spec {
  const approved = approvedDigest(agent.id);
  const isStored = resolve(agent.file) === draftPath(agent.id);
  if (approved && (isStored || approved === specDigest(agent.spec))) return loadVersion(agent.id, approved);
  const say = speaker(agent.spec.language, "exporting");
  throw new Problem(say("notApproved", { name: oneLine(agent.spec.name) }), say("notApproved.next", typed(agent)));
}

/** Each as the catalogue calls it, and as the host's file that it came from does. */
function serverNames({ tools }: Spec): string[] {
  const used = new Set(tools.map(({ name }) => name));
  return readCatalogue()
    .servers.filter((server) => server.tools.some(({ name }) => used.has(name)))
    .flatMap(({ name, origin }) => [name, origin?.key.split(": ").at(-1) ?? name]);
}

async function confirmReplacing(files: ExportFile[], { language }: Spec, flags: ExportFlags): Promise<void> {
  const differs = ({ path, text }: ExportFile): boolean => {
    const full = join(flags.out, path);
    return explained(
      `Could not write ${full}`,
      "Choose another folder with --out.",
      () => existsSync(full) && readFileSync(full, "utf8") !== text,
    );
  };
  const paths = files.filter(differs).map(({ path }) => path);
  if (paths.length === 0 || flags.yes) return;
  const say = speaker(language, "exporting");
  const help = say("existing", { count: paths.length, folder: oneLine(flags.out), files: paths.join(", ") });
  const answers = { no: say("existing.no"), yes: say("existing.yes") };
  if (canPrompt(flags) && (await saysYes(language, { title: say("existing.title"), help }, answers))) return;
  throw new Problem(help, say("existing.next"));
}
