import { speaker } from "../../wording/wording.ts";
import { Briefing, blocks, section } from "../briefing.ts";
import { contractsFile, toolNamer } from "../contracts.ts";
import { jsonFile } from "../files.ts";
import { untemplated } from "../inert.ts";
import type { Order, Target, Written } from "../target.ts";
import { branchingFormat, linearFormat, MAX_OVERVIEW_WORDS, type Stage } from "./purpose-format.ts";
import { Stages } from "./purpose-stages.ts";

export const purpose: Target = { title: "Purpose", needs: () => [], write };

function write({ spec, access }: Order): Written {
  const name = toolNamer(access);
  const briefing = new Briefing(spec, access, { name });
  const { say } = briefing;
  const tell = speaker(spec.language, "exporting");
  const stages = new Stages(briefing);
  const sectionWith = (list: Stage[], how: string): object => ({
    purpose: {
      overview: untemplated(briefing.summary()).split(/\s+/).slice(0, MAX_OVERVIEW_WORDS).join(" "),
      behaviour: blocks(...briefing.opening(), section(say("heading.steps"), how), ...briefing.ruleSections()),
      stages: list,
      output_contract: { expected_return: say("stage.output"), format: "auto" },
    },
  });
  const hasTools = access.granted.length > 0;
  return {
    files: [
      jsonFile("purpose.json", branchingFormat, sectionWith(stages.branching(), say("stage.how")), untemplated),
      jsonFile("purpose.linear.json", linearFormat, sectionWith(stages.linear(), say("stage.howLinear")), untemplated),
      ...(hasTools ? [contractsFile("tools.json", access, name)] : []),
    ],
    carried: { trigger: "setUpThere", order: "toldStages", exceptions: "noticed", closing: "noticed" },
    notes: [tell("note.purpose"), ...(hasTools ? [tell("note.connect", { file: "tools.json" })] : [])],
  };
}
