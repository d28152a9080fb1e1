import { loadCatalogue, readToolList } from "../../catalogue/stored.ts";
import { importAgent } from "../../export/fuseone/import.ts";
import { hanging } from "../../readback/text.ts";
import { claimAgentId, MAX_SPEC_MEGABYTES, saveDraft } from "../../store/agents.ts";
import { remember } from "../../store/export-values.ts";
import { readText } from "../../store/files.ts";
import { speaker } from "../../wording/wording.ts";
import { printMessage, printResult } from "../output.ts";
import { readingWidth } from "../reading.ts";
import { type AuthoringFlags, chosenLanguage } from "./authoring.ts";

export function importFile(file: string, flags: AuthoringFlags): void {
  const catalogue = flags.tools ? readToolList(flags.tools) : (loadCatalogue() ?? []);
  const languages = { asked: flags.language, usual: chosenLanguage({}) };
  // Half the limit, so that the specification made from it can be read again.
  const { spec, values, settings, notes } = importAgent(
    readText(file, MAX_SPEC_MEGABYTES / 2),
    file,
    catalogue,
    languages,
  );
  const agent = claimAgentId(spec.name);
  saveDraft(agent, spec);
  remember(agent, "fuseone", { values, imported: settings });

  const say = speaker(spec.language, "exporting");
  const done = say("import.done", { name: spec.name, steps: spec.steps.length, tools: spec.tools.length });
  printResult(flags, { agent, spec, notes }, [done, ...notes].map((it) => hanging(it, readingWidth())).join("\n\n"));
  printMessage(`\n${say("import.next", { agent })}`);
}
